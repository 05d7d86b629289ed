"""The errors that name a fault in the caller's input. The command line exits with 2 on them."""

import copyreg


class Portable(Exception):
    """An error with arguments of its own. Unless it can be unpickled, it hangs a process pool."""

    def __reduce__(self) -> tuple[object, ...]:
        return copyreg.__newobj__, (type(self), *self.args), vars(self)  # type: ignore[attr-defined]


class InvalidInput(ValueError):
    """An argument, file or claim that cannot be used. The message names the cause."""


class TooLarge(InvalidInput):
    """A computation refused before it starts. The message gives its size and what to try."""
