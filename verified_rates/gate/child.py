"""The side on which a learner runs. It watches each call, and reports what went wrong."""

import os
import pickle
import random
import signal
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from time import monotonic, process_time
from typing import IO, Any

import cloudpickle
import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite import in_range
from verified_rates.gate.calls import RANGES, Call, Fault
from verified_rates.learners import Learner
from verified_rates.learners.answers import Mixture, read_answer
from verified_rates.learners.fitting import can_fit
from verified_rates.learners.functions import NUMBERS, FunctionLearner
from verified_rates.learners.loading import load
from verified_rates.learners.registry import Recipe, recipe

EXCERPT = 2000
LOADING = "VERIFIED_RATES_GATE_IS_LOADING"
"""Set while a learner is imported, which must not start the gate on itself without end."""


@dataclass(frozen=True)
class Description:
    """The parameters that a learner names, is given under **kwargs too, needs, and has fixed."""

    named: frozenset[str]
    given: frozenset[str]
    needs: frozenset[str]
    declared: Mapping[str, Any]
    is_function: bool


def serve(source: object, receive: Callable[[], Any], send: Callable[[Any], None]) -> None:
    """Describe the learner. Then answer each call, with the seconds of work that it took."""
    try:
        learner = load(source) if isinstance(source, str) and ":" in source else source
        found = recipe(learner)
        description = _describe(learner, found)
    except InvalidInput as error:
        send(error)
        return
    os.environ.pop(LOADING, None)
    send(description)
    while request := receive():
        wall, processor = monotonic(), process_time()
        answer = _answer(found, *request)
        # Neither a busy machine nor a learner's many threads should count against it.
        send((answer, min(monotonic() - wall, process_time() - processor)))


def _describe(learner: object, found: Recipe) -> Description:
    declared = dict(found.declared)
    if isinstance(learner, Learner) and not isinstance(learner, FunctionLearner):
        for name, interval in RANGES.items():
            with suppress(InvalidInput):  # then the attribute means something else
                declared[name] = in_range(getattr(learner, name, None), name, interval)
        declared |= {name: getattr(learner, name, None) for name in ("paper_alpha", "mass")}
    read = {*RANGES, "parts", "paper_alpha", "mass"}
    return Description(
        found.named,
        found.takes if found.takes >= set(NUMBERS) else found.named,
        found.needs - found.declared.keys(),
        {name: value for name, value in declared.items() if name in read and value is not None},
        callable(learner) and not (isinstance(learner, type | Learner) or can_fit(learner)),
    )


def _answer(found: Recipe, call: Call, names: Collection[str]) -> Mixture | Fault:
    random.seed(call.seed)
    np.random.seed(call.seed)
    try:
        returned = found.build(call.keywords(names))(*call.arrays())
        if isinstance(returned, Iterator):  # its code has yet to run
            returned = [*islice(returned, call.points + 1)]
    except BaseException as error:  # even sys.exit(0) is a failure
        frames = traceback.format_tb(error.__traceback__)[1:]
        trace = "".join([*frames[-3:], *traceback.format_exception_only(error)])
        return Fault(f"the learner raises {type(error).__name__}", trace.rstrip()[-EXCERPT:])
    try:
        return read_answer(returned, call.points)
    except InvalidInput as error:
        kind = "the wrong shape" if "one value for each" in str(error) else "a wrong value"
        return Fault(f"the learner returns {kind}", f"{str(error)[0].upper()}{str(error)[1:]}.")


def read_into(stream: IO[bytes], messages: SimpleQueue[Any]) -> None:
    """Each message of the stream, and then None."""
    with suppress(Exception), stream:
        while True:
            messages.put(pickle.load(stream))
    messages.put(None)


def stop_group(leader: int) -> None:
    """Kill a serving process, and where there are process groups, all that it started."""
    if hasattr(os, "killpg"):
        os.killpg(leader, signal.SIGKILL)
    else:
        os.kill(leader, signal.SIGTERM)


def main() -> None:
    """Serve over standard input and output, which the learner must then find empty and deaf."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nothing, descriptor)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    requests = SimpleQueue[Any]()

    def listen() -> None:
        read_into(incoming, requests)
        stop_group(os.getpid())  # the gate has gone

    def send(message: object) -> None:
        outgoing.write(cloudpickle.dumps(message))  # a declared α may be a lambda
        outgoing.flush()

    Thread(target=listen, daemon=True).start()
    os.environ[LOADING] = "1"
    try:
        source = pickle.loads(requests.get())
    except BaseException:
        send(NotImplemented)
    else:
        serve(source, requests.get, send)
