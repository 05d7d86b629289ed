"""The solver's own process: one SMT-LIB query a line in, one answer a line out, both as JSON.

Limits count the solver's steps and each nonlinear attempt starts afresh, so a verdict depends only
on the query, and not on the machine's load or on earlier queries.
"""

import faulthandler
import json
import os
import signal
import sys
import threading
import time
from typing import Any

Reply = tuple[str, dict[str, str | bool]]

# Z3's two engines each settle queries that stall the other, so they take turns, with rising limits.
Z3_ATTEMPTS = [
    ("smt", 60_000, 0),
    ("qfnra-nlsat", 300_000, 0),
    ("qfnra-nlsat", 300_000, 1),
    ("smt", 600_000, 1),
    ("qfnra-nlsat", 300_000, 2),
    ("qfnra-nlsat", 3_000_000, 0),
]
# For each value of `quick`: the attempts that are made, and after how many seconds of CPU
# time the process ends. Z3 counts a step on huge numbers as one, so it can overrun its limits.
Z3_EFFORTS = {
    "brief": ([("nlsat", 30_000, 0)], 2.0),
    True: (Z3_ATTEMPTS[:1], 2.0),
    "nonlinear": (Z3_ATTEMPTS[:3], 2.0),
    "identity": ([("simplify", 3_000_000, 0)], 2.0),
    "linear": ([("nlsat", 30_000, 0), *Z3_ATTEMPTS], 5.0),
    False: (Z3_ATTEMPTS, 5.0),
}
# A new context is most of the cost of a small query. These kinds are decided whatever came before,
# if not by the first attempt then by the next, so the first may use one that is kept.
_DECIDABLE = ("identity", "linear")
CVC5_LIMIT, CVC5_SECONDS = 200_000, 1.0


def ask_z3(text: str, quick: bool | str) -> Reply:
    import z3

    for count, (engine, limit, seed) in enumerate(Z3_EFFORTS[quick][0]):
        context = z3.main_ctx() if quick in _DECIDABLE and not count else z3.Context()
        tactic = z3.Tactic(engine, context)
        if engine == "smt":
            expand = z3.With(z3.Tactic("simplify", context), som=True)
            tactic = z3.Then(expand, z3.With(tactic, random_seed=seed, **{"arith.nl.nra": False}))
        elif engine == "nlsat":  # with only the preparation that it needs, which is quickest
            steps = ("simplify", "elim-term-ite", "tseitin-cnf")
            tactic = z3.Then(*(z3.Tactic(step, context) for step in steps), tactic)
        elif engine == "simplify":  # by default, or in one pass, it leaves some products alone
            tactic = z3.Repeat(z3.With(tactic, som=True, som_blowup=10**9))
        else:
            tactic = z3.With(tactic, variable_ordering_strategy=seed)
        solver = tactic.solver()
        solver.set(rlimit=limit, ctrl_c=False)
        solver.from_string(text)
        status = str(solver.check())
        if status == "unsat":
            return status, {}
        if status == "sat":
            model = solver.model()
            names = [name for name in model.decls() if name.name().startswith("v")]
            return status, {name.name(): _plain(model[name]) for name in names}
    return "unknown", {}


def _plain(value: Any) -> str | bool:
    import z3

    if z3.is_bool(value):
        return bool(z3.is_true(value))
    return str((value.approx(20) if z3.is_algebraic_value(value) else value).as_fraction())


def ask_cvc5(text: str, *_: bool) -> Reply:
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("rlimit-per", str(CVC5_LIMIT))
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "query")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output = command.invoke(solver, symbols).strip()
    return output if output in ("sat", "unsat") else "unknown", {}


if __name__ == "__main__":

    def end_with(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=end_with, args=[os.getppid()], daemon=True).start()
    sys.path += sys.argv[3:]
    ask: Any = {"z3": ask_z3, "cvc5": ask_cvc5}[sys.argv[1]]
    for line in sys.stdin:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        # For when the parent is killed, and the solver keeps that thread from running.
        faulthandler.dump_traceback_later(float(sys.argv[2]), exit=True)
        text, quick = json.loads(line)
        if os.name == "posix":
            seconds = Z3_EFFORTS[quick][1] if ask is ask_z3 else CVC5_SECONDS
            signal.setitimer(signal.ITIMER_PROF, seconds)
        reply = json.dumps(ask(text, quick))
        if os.name == "posix":
            signal.setitimer(signal.ITIMER_PROF, 0)
        faulthandler.cancel_dump_traceback_later()
        # Ctrl-C at an interactive prompt reaches this process too, and must not end it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print(reply, flush=True)
