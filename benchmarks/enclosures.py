"""Enclosures at n = 10,000: their time, width, and the most memory that they allocate."""

import tracemalloc

from timing import best_time, duration, heading, row
from workloads import WORKLOADS


def enclosures(seed):
    heading("Enclosures at n = 10,000", "Workload", "Time", "Memory", "Widest interval")
    misses = []
    for name in "W1a", "W1b", "W1c", "W2a", "W2b", "W3a":
        solve = WORKLOADS[name]._replace(n=10_000).engine(enclose=True)
        seconds, law = best_time(solve, 0)
        width = float(max(high - low for low, high in law.values()))
        tracemalloc.start()
        solve()
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        row(name, duration(seconds), f"{size / 1e6:.0f} MB", f"{width:.1e}")
        if seconds > 5 or size > 2e9 or width > 1e-9:
            misses.append(f"Enclosures: {name} is over 5 s, 2 GB or a width of 1e-9")
    return misses
