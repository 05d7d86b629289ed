"""Calling a learner, so that no misbehaviour of it can take the gate along."""

from queue import Empty
from random import Random
from typing import Any, Self

from verified_rates.errors import InvalidInput
from verified_rates.gate.calls import Call, Fault
from verified_rates.gate.child import Description
from verified_rates.gate.hosts import InProcess, InThread, packed
from verified_rates.gate.results import Result
from verified_rates.learners.answers import Mixture, Output
from verified_rates.learners.registry import LearnerSource

IMPORT_SECONDS = 60
# A call on more pairs of a hypothesis and a draw gets more time, in proportion, up to a limit.
USUAL_PAIRS, MOST_TIMEOUTS = 200_000, 10


class Misbehaved(Exception):
    """A call gave no usable answer."""

    def __init__(self, call: Call, fault: Fault) -> None:
        super().__init__(fault.kind)
        self.call, self.fault = call, fault


class Runner:
    """A context manager that answers calls. `seconds` is the learner's work on them so far."""

    def __init__(self, source: LearnerSource, timeout: float) -> None:
        self.source, self.timeout = source, timeout
        self.alive, self.seconds = False, 0.0
        self._asked: Call | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def start(self) -> None:
        """Start the learner, or start it again if it has hung or died."""
        if self.alive:
            return
        pickled = packed(self.source)
        greeting = NotImplemented if pickled is None else self._greeting(InProcess(pickled))
        if greeting is NotImplemented:
            self._stop()
            greeting = self._greeting(InThread(self.source))
        self.description: Description = greeting

    def _greeting(self, host: InProcess | InThread) -> Any:
        self._host, self.alive = host, True
        try:
            greeting = self._receive(max(self.timeout, IMPORT_SECONDS))
            if isinstance(greeting, Fault):
                raise InvalidInput(f"on import, {greeting.kind}. {greeting.detail}")
            if isinstance(greeting, InvalidInput):
                raise greeting
        except BaseException:
            self._stop()
            raise
        return greeting

    def _stop(self) -> int | None:
        was_alive, self.alive = self.alive, False
        return self._host.stop() if was_alive else None

    def _receive(self, seconds: float) -> Any:
        try:
            reply = self._host.replies.get(timeout=seconds)
        except Empty:
            self._stop()
            return Fault(
                "the learner hangs", f"It gave no answer in {seconds:.3g} s; see --timeout."
            )
        if reply is None:
            return Fault("the learner ends its process", f"The exit code was {self._stop()}.")
        return reply

    def ask(self, call: Call) -> None:
        """Start a call, so that the gate can work meanwhile. `outputs(call)` must come next."""
        self._host.send((call, self.description.given))
        self._asked = call

    def outputs(self, call: Call) -> Mixture:
        """The learner's outputs and their probabilities. Raises Misbehaved if there are none."""
        if self._asked is not call:
            self.ask(call)
        self._asked = None
        share = len(call.hypotheses) * call.cells.size / USUAL_PAIRS
        reply = self._receive(self.timeout * min(max(share, 1), MOST_TIMEOUTS))
        answer, seconds = (reply, 0) if isinstance(reply, Fault) else reply
        self.seconds += seconds
        if isinstance(answer, Fault):
            raise Misbehaved(call, answer)
        mixture: Mixture = answer
        return mixture

    def output(self, call: Call) -> Output:
        """One run, with an output drawn from the learner's distribution if it gives one."""
        outputs, chances = zip(*self.outputs(call), strict=True)
        chosen: Output = (Random(call.seed).choices(outputs, chances) if chances[1:] else outputs)[
            0
        ]
        return chosen

    def misbehaviour(self, call: Call) -> Fault | None:
        """A test for `shrink` that accepts any well-formed output."""
        try:
            if self.alive:
                self.outputs(call)
        except Misbehaved as error:
            return error.fault
        return None

    def failure(self, check: str, call: Call, fault: Fault) -> Result:
        """The result of a check that one call fails."""
        setup, name = [], learner_name(self.source)
        if isinstance(self.source, str) and ":" in self.source:
            name = self.source.rpartition(":")[2]
            setup = ["from verified_rates.gate import load", f"{name} = load({self.source!r})"]
        elif isinstance(self.source, str):
            name = repr(name)
        template = f"{name}(hypotheses, x, y{{}})"
        if not self.description.is_function:
            setup.insert(0, "from verified_rates.learners import as_learner")
            template = f"as_learner({name}{{}})(hypotheses, x, y)"
        snippet = call.snippet("\n".join(setup), template, self.description.given)
        return Result(check, False, fault.kind, (fault.detail, f"That was with {call}."), snippet)


def learner_name(source: LearnerSource) -> str:
    if isinstance(source, str):
        return source
    name = getattr(source, "__name__", "")
    return name if name.isidentifier() else "learn"
