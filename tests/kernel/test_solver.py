"""A solver that gives up, hangs or dies gives no theorem, and leaves no process behind."""

import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from math import prod

import pytest

from verified_rates import kernel
from verified_rates.kernel import NotProved, SolverStopped
from verified_rates.kernel.solver import COSTS, Answer, SolverProcess, allowing, ask_z3, recording
from verified_rates.logic import reals

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")

UNSAT = "(set-logic QF_NRA)(declare-const v0 Real)(assert (< (* v0 v0) 0.0))(check-sat)"
SAT = UNSAT.replace("(<", "(>")
SURE = Answer("unsat", {})


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


@pytest.fixture
def solver():
    process = SolverProcess("z3")
    assert process.check(UNSAT).status == "unsat"
    # If a frozen solver is never stopped, it wakes, so the test fails and does not hang.
    waker = threading.Timer(15, process.child.send_signal, [signal.SIGCONT])
    waker.start()
    yield process
    waker.cancel()
    process.stop()


def test_the_resource_limit_gives_unknown():
    values = reals("a b c d e f")
    means = sum(value**6 for value in values) >= 6 * prod(values)
    with recording() as unsatisfiable, pytest.raises(NotProved) as refusal:
        kernel.arithmetic(means, quick=True)
    assert (refusal.value.status, refusal.value.model, unsatisfiable) == ("unknown", {}, [])


def test_long_attempts_end_when_the_allowance_is_spent(monkeypatch):
    asked, unknown = [], Answer("unknown", {})
    monkeypatch.setattr(SolverProcess, "check", lambda *_, quick: asked.append(quick) or unknown)
    with allowing(COSTS[False] + 1):
        ask_z3("; spends nearly all", quick=False)
        with allowing(10**6):
            ask_z3("; spends the rest", quick="nonlinear")
        ask_z3("; too late", quick=False)
    ask_z3("; outside", quick=False)
    assert asked == [False, "nonlinear", "brief", False]


def test_by_default_every_attempt_is_made(solver):
    root = UNSAT.replace("(<", "(=").replace("0.0", "2.0")
    assert [solver.check(root, quick=True).status, solver.check(root).status] == ["unknown", "sat"]
    (a,) = reals("a")
    with pytest.raises(NotProved, match="answered sat"):
        kernel.arithmetic(a * a != 2)
    with pytest.raises(NotProved, match="answered unknown"):
        kernel.arithmetic(a * a != 2, quick=True)


def test_a_model_is_read_as_fractions(solver):
    third = UNSAT.replace("(< (* v0 v0) 0.0)", "(= (* 3.0 v0) 1.0)")
    assert solver.check(third).model == {"v0": Fraction(1, 3)}


def test_the_solver_waits_twice_as_long_as_its_parent_before_it_stops_itself(solver):
    assert float(solver.child.args[4]) == 2 * solver.hard_stop


def test_a_fork_does_not_share_its_parents_solver(monkeypatch):
    asked = []
    monkeypatch.setattr(SolverProcess, "check", lambda self, *_, quick: asked.append(self) or SURE)
    for count, process_id in enumerate([-1, -1, -2]):
        with monkeypatch.context() as patch:
            patch.setattr(os, "getpid", lambda process_id=process_id: process_id)
            ask_z3(f"; fork {count}", quick=True)
    assert asked[0] is asked[1] is not asked[2]


def test_a_repeated_query_is_asked_once_and_recorded_each_time(monkeypatch):
    asked = []
    monkeypatch.setattr(SolverProcess, "check", lambda _, text, quick: asked.append(text) or SURE)
    with recording() as recorded:
        for text in "; one", "; two", "; one":
            ask_z3(text, quick=True)
    assert (asked, recorded) == (["; one", "; two"], ["; one", "; two", "; one"])


def test_a_solver_that_hangs_is_stopped(solver):
    pid, solver.hard_stop = solver.child.pid, 0.2
    os.kill(pid, signal.SIGSTOP)
    with pytest.raises(SolverStopped, match=r"z3 hung, and was stopped after 0\.2 s"):
        solver.check(UNSAT)
    assert is_gone(pid)
    solver.hard_stop = 60
    assert solver.check(SAT).status == "sat"


def test_a_solver_that_overruns_its_limits_is_stopped_by_its_cpu_time(solver):
    solver.child.send_signal(signal.SIGPROF)
    with pytest.raises(SolverStopped, match="z3 overran its limits"):
        solver.check(UNSAT)
    assert solver.check(SAT).status == "sat"


def test_a_solver_that_dies_is_reported(solver):
    child = solver.child
    child.kill()
    child.wait()
    with pytest.raises(SolverStopped, match="z3 died with exit status -9"):
        solver.check(UNSAT)
    assert solver.check(UNSAT).status == "unsat"


def test_text_that_the_solver_cannot_read_is_no_answer(solver):
    with pytest.raises(SolverStopped, match="died"):
        solver.check("(assert false) (assert (no-such-function))")


def test_ctrl_c_stops_the_solver_and_its_late_answer_is_never_read(solver):
    pid = solver.child.pid
    os.kill(pid, signal.SIGSTOP)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            solver.check(UNSAT)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert is_gone(pid)
    assert solver.check(SAT).status == "sat"


def test_ctrl_c_between_queries_leaves_the_solver_ready(solver):
    solver.child.send_signal(signal.SIGINT)
    assert solver.check(SAT).status == "sat"


def test_ctrl_c_as_a_query_starts_leaves_no_timer_to_delay_the_exit(solver, monkeypatch):
    timers, start = [], threading.Timer.start

    def interrupted(timer):
        start(timer)
        timers.append(timer)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Timer, "start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        solver.check(UNSAT)
    assert timers[0].finished.is_set()


def test_no_process_outlives_the_program():
    program = (
        "from verified_rates.kernel.solver import SolverProcess\n"
        f"solver = SolverProcess('z3'); solver.check({UNSAT!r}); print(solver.child.pid)"
    )
    assert is_gone(int(subprocess.check_output([sys.executable, "-c", program])))


def test_a_busy_solver_ends_when_the_program_is_killed():
    program = (
        "import os, threading\n"
        "from verified_rates import kernel, reals\n"
        "a, b = reals('a b'); kernel.arithmetic(a * a >= 0)\n"
        "threading.Timer(0.5, os._exit, [7]).start()\n"
        "kernel.arithmetic(((a + b + 1) ** 1024) ** 64 >= a * b)"
    )
    # The solver shares the program's stderr, so this waits for both.
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=20)
    assert ended.returncode == 7


def test_cvc5_gives_a_second_opinion():
    pytest.importorskip("cvc5")
    second = SolverProcess("cvc5")
    assert [second.check(text).status for text in (UNSAT, SAT)] == ["unsat", "sat"]
    second.stop()
