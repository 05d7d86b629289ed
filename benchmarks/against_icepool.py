"""The nine workloads against icepool: as given, redrawn at random, and tiny."""

from math import ceil
from random import Random

from timing import Comparison, best_time, time_within
from workloads import WORKLOADS

REDRAWN_TARGET = 100
SHORTEST_WAIT, LONGEST_WAIT = 5, 50


def nine(seed):
    table = Comparison("The nine workloads", "icepool", least=20)
    for workload in WORKLOADS.values():
        table.race(workload.title, workload.peer(), workload.engine())
    return table.finish(least_mean=60)


def fresh(seed):
    """A random class can be far harder, so icepool is stopped once it is past the target.

    The answers are then compared at a smaller n. If it had to be stopped before the target was
    shown, that n is the first at which it takes two seconds, and the target is checked there.
    """
    table = Comparison(f"Classes and weights drawn with seed {seed}", "icepool", REDRAWN_TARGET)
    random = Random(seed)
    for workload in [given.redrawn(random) for given in WORKLOADS.values()]:
        if not table.wants(workload.title):
            continue
        ours = best_time(workload.engine(), least_calls=2)
        patience = min(max(SHORTEST_WAIT, 1.02 * REDRAWN_TARGET * ours[0]), LONGEST_WAIT)
        if peer := time_within(workload.peer(), patience):
            table.record(workload.title, peer, ours)
            continue
        is_shown = table.record_unfinished(workload.title, patience, ours[0])
        smaller = workload._replace(n=8)
        while (peer := best_time(smaller.peer(), 0))[0] < (0.2 if is_shown else 2):
            smaller = smaller._replace(n=ceil(1.3 * smaller.n))
        if not is_shown:
            table.record(smaller.title, peer, best_time(smaller.engine()))
        elif peer[1] != smaller.engine()():
            raise AssertionError(f"{smaller.title}: the answers differ")
    return table.finish()


def tiny(seed):
    table = Comparison("Tiny instances, a call", "icepool", least=15)
    for workload in (given._replace(n=n) for given in WORKLOADS.values() for n in (4, 8)):
        least = 30 if workload.name == "W1d" else None
        table.race(workload.title, workload.peer(), workload.engine(), least)
    return table.finish()
