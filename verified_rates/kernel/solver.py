"""A solver in a child process, since Z3 and cvc5 can both overrun their own limits."""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from verified_rates.kernel.refusals import SolverStopped

# Far beyond what the resource limits allow, so that load on the machine decides nothing.
HARD_STOP_SECONDS = 60.0
# Each attempt gets a new Z3 context of many megabytes. Unless glibc keeps them between attempts,
# faulting those pages in again costs several times as much as a typical query.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}

Quick = bool | Literal["brief", "nonlinear", "identity", "linear"]


# What a query that gives up is charged to a budget, in units of roughly a millisecond.
COSTS: dict[Quick, int] = {
    "identity": 10,
    "brief": 10,
    True: 25,
    "nonlinear": 250,
    "linear": 2000,
    False: 2000,
}
STOPPED_COST = 2000


class Answer(NamedTuple):
    status: str
    model: dict[str, Fraction | bool]


class SolverProcess:
    """Starts on the first query, and again after a failure. `name` is "z3" or "cvc5"."""

    def __init__(self, name: str, hard_stop: float = HARD_STOP_SECONDS) -> None:
        self.name, self.hard_stop = name, hard_stop
        self.child: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        atexit.register(self.stop)

    def check(self, text: str, *, quick: Quick = False) -> Answer:
        with self._lock:
            try:
                status, model = json.loads(self._exchange(json.dumps([text, quick])))
            except BaseException:  # also Ctrl-C: a late answer must never meet the next query
                self.stop()
                raise
        values = {k: v if isinstance(v, bool) else Fraction(v) for k, v in model.items()}
        return Answer(status, values)

    def _exchange(self, request: str) -> str:
        if self.child is None:
            script = Path(__file__).with_name("solver_child.py")
            command = [sys.executable, "-P", str(script), self.name, str(2 * self.hard_stop)]
            # This process may reach the solver through a `sys.path` that the child would not have.
            if (spec := find_spec(self.name)) and spec.origin:
                command.append(str(Path(spec.origin).parents[1]))
            pipe, env = subprocess.PIPE, {**_KEEP_MEMORY, **os.environ}
            self.child = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env)
        child, overran = self.child, threading.Event()
        assert child.stdin
        assert child.stdout

        def overrun() -> None:
            overran.set()
            child.kill()

        watchdog = threading.Timer(self.hard_stop, overrun)
        try:
            watchdog.start()  # it waits, so Ctrl-C can land here
            print(request, file=child.stdin, flush=True)
            reply: str = child.stdout.readline()
        except BrokenPipeError:
            reply = ""
        finally:
            watchdog.cancel()
        if overran.is_set():
            raise SolverStopped(f"{self.name} hung, and was stopped after {self.hard_stop:g} s")
        if not reply and os.name == "posix" and child.wait() == -signal.SIGPROF:
            raise SolverStopped(f"{self.name} overran its limits, and was stopped")
        if not reply:
            raise SolverStopped(f"{self.name} died with exit status {child.wait()}")
        return reply

    def stop(self) -> None:
        child, self.child = self.child, None
        if child is not None:
            child.kill()
            with suppress(BrokenPipeError), child:  # closes the pipes and waits
                pass


@cache
def _z3_of(process_id: int) -> SolverProcess:
    """Keyed by process, so that a fork never shares its parent's pipes."""
    return SolverProcess("z3")


@lru_cache(maxsize=1 << 12)
def _answer(text: str, quick: Quick) -> Answer:
    """Names are generated, so steps of one shape send the same text."""
    return _z3_of(os.getpid()).check(text, quick=quick)


class _Allowance(threading.local):
    left = float("inf")


_allowance = _Allowance()
_recorders: dict[int, list[str]] = {}


def ask_z3(text: str, *, quick: Quick) -> Answer:
    if quick in ("nonlinear", False) and _allowance.left <= 0:
        quick = "brief"
    try:
        answer = _answer(text, quick)
    except SolverStopped:
        _allowance.left -= STOPPED_COST + COSTS[quick]
        raise
    _allowance.left -= COSTS[quick] * (answer.status == "unknown")
    if answer.status == "unsat":
        for recorder in _recorders.values():
            recorder.append(text)
    return answer


@contextmanager
def allowing(cost: int) -> Iterator[None]:
    """Make only brief attempts in the block once those that gave up have cost this much."""
    before, _allowance.left = _allowance.left, min(cost, _allowance.left)
    start = _allowance.left
    try:
        yield
    finally:
        _allowance.left = before - (start - _allowance.left)


@contextmanager
def recording() -> Iterator[list[str]]:
    """Collect the queries that Z3 finds unsatisfiable, for a second opinion."""
    queries: list[str] = []
    _recorders[id(queries)] = queries
    try:
        yield queries
    finally:
        del _recorders[id(queries)]
