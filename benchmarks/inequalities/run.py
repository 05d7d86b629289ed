"""Settle each listed inequality with `decide`, with plain Z3 and with cvc5, and count CPU time.

python benchmarks/inequalities/run.py [LIST ...] [--peer-seconds 1]
"""

import argparse
import importlib
import multiprocessing
import os
import resource
import signal
import statistics
import time
from pathlib import Path

import peers
from verified_rates import InvalidInput, decide
from verified_rates.kernel import solver

LISTS = ["learning_theory", "classical", "problems", "held_out"]
VERDICTS = {"unsat": "proved", "sat": "refuted", "unknown": "unknown"}


def cpu_seconds():
    """Of this process and its solver, which is still running and so is read from /proc."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = time.process_time() + ended.ru_utime + ended.ru_stime
    if (child := solver._z3_of(os.getpid()).child) is not None:
        fields = Path(f"/proc/{child.pid}/stat").read_text().split()
        seconds += (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
    return seconds


def ours(claim):
    try:
        return decide(claim).status
    except InvalidInput:
        return "unknown"


def peer(name, claim, seconds):
    """In a fork, which a limit on its CPU time ends."""
    if (query := peers.smtlib(claim, name)) is None:
        return "unknown"
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def work():
        signal.setitimer(signal.ITIMER_PROF, seconds)
        sender.send(peers.answer(name, query))

    worker = multiprocessing.get_context("fork").Process(target=work)
    worker.start()
    worker.join()
    return VERDICTS[receiver.recv()] if receiver.poll() else "unknown"


def measured(settle, claims):
    rows = {}
    for claim in claims:
        start = cpu_seconds()
        rows[claim] = settle(claim), cpu_seconds() - start
    return rows


def report(name, rows):
    right = [claim for claim, (status, _) in rows.items() if status == claim.expect]
    left = {claim.id: seconds for claim, (status, seconds) in rows.items() if status == "unknown"}
    wrong = [c.id for c, (status, _) in rows.items() if status not in (c.expect, "unknown")]
    times = [seconds for _, seconds in rows.values()]
    quick = sum(rows[claim][1] <= 1 for claim in right)
    print(
        f"  {name:7}{len(right):4} right{len(wrong):3} wrong{len(left):4} open"
        f"{quick:4} right within 1 s"
        f"   median {statistics.median(times):.2f} s   longest {max(times):.1f} s",
        *wrong,
        flush=True,
    )
    if name == "decide":
        print("".join(f"    open after {s:.1f} s: {key}\n" for key, s in left.items()), end="")
    return set(right)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", default=LISTS)
    parser.add_argument("--peer-seconds", type=float, default=1, help="0 leaves the peers out")
    options = parser.parse_args()
    names = ["z3", "cvc5"] if options.peer_seconds else []
    for name in names:  # once, and not in each fork
        importlib.import_module(name)
    for listed in options.lists:
        claims = importlib.import_module(listed).CLAIMS
        false = sum(claim.expect == "refuted" for claim in claims)
        print(f"{listed}: {len(claims)} claims, {false} of them false")
        settled = report("decide", measured(ours, claims))
        for name in names:
            rows = measured(
                lambda claim, name=name: peer(name, claim, options.peer_seconds), claims
            )
            for claim in report(name, rows) - settled:
                print(f"    settled by {name} and not by decide: {claim.id}")


if __name__ == "__main__":
    main()
