"""Writing files. An output replaces only an earlier one of its kind, and does so in one step."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

from verified_rates.errors import InvalidInput

_LARGEST = 1 << 30  # no file of ours comes near this, so a larger one is not read
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


@dataclass(frozen=True)
class Output:
    """A kind of file that we write. `recognises` tells from its bytes whether a file is one.

    It must know what every release wrote. An empty file, as `mktemp` leaves, holds nothing to lose,
    unless it is a Python module.
    """

    name: str
    recognises: Callable[[bytes], bool]

    def check(self, path: Path) -> None:
        """Refuse before a run whatever `write` would refuse after it. Nothing is changed."""
        with _naming(path):
            if _is_stream(path):
                return
            if path.is_dir():
                raise InvalidInput(f"cannot write {path}: it is a folder")
            if path.exists():
                if not self._is_at(path):
                    raise InvalidInput(
                        f"{path} is not a {self.name} that verified-rates wrote, so it is kept: "
                        "choose another name, or remove it"
                    )
                path.open("ab").close()
            _probe(_target(path).parent)

    def write(self, path: Path, content: str | bytes) -> Path:
        """A reader, or a crash, finds the earlier file or the new one, and never a part."""
        data = content.encode() if isinstance(content, str) else content
        with _naming(path):
            if _is_stream(path):
                with path.open("ab") as stream:
                    stream.write(data)
                return path
            self.check(path)
            target = _target(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".{uuid4().hex}.draft")
            try:
                draft.write_bytes(data)
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        return path

    def withdraw(self, path: Path) -> None:
        """Remove an earlier output, so that it cannot pass for this run's. Anything else stays."""
        with _naming(path):
            if not _is_stream(path) and self._is_at(path) and path.stat().st_size:
                _target(path).unlink()

    def _is_at(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size > _LARGEST:
            return False
        content = path.read_bytes()
        return self.recognises(content) if content else path.suffix != ".py"


def containing(*marks: str) -> Callable[[bytes], bool]:
    """Recognises a file that holds any of these texts."""
    return lambda content: any(mark.encode() in content for mark in marks)


def json_with(*keys: str, newest_format: int) -> Callable[[bytes], bool]:
    """Recognises an object with all these keys. One from a later release is not ours to replace."""

    def recognises(content: bytes) -> bool:
        try:
            found = json.loads(content)
            return bool(found["format"] <= newest_format and found.keys() >= set(keys))
        except (ValueError, KeyError, TypeError, RecursionError):
            return False

    return recognises


def check_folder(folder: Path) -> None:
    """Refuse a folder in which no file could be written. It need not exist yet."""
    with _naming(folder):
        _probe(_target(folder))


def _probe(folder: Path) -> None:
    TemporaryFile(dir=next(at for at in (folder, *folder.parents) if at.exists())).close()


def _target(path: Path) -> Path:
    """A symbolic link stays one."""
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo() or str(path).startswith(_DESCRIPTORS)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
