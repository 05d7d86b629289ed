"""CPU time, and Markdown tables of ratios against a target."""

import signal
import time
from statistics import geometric_mean


def best_time(solve, seconds=0.2, least_calls=1):
    """The least CPU time a call over the batches that fit in `seconds`, and the answer."""
    times, calls, stop = [], 1, time.process_time() + seconds
    while len(times) < least_calls or time.process_time() < stop:
        started = time.process_time()
        for _ in range(calls):
            answer = solve()
        elapsed = time.process_time() - started
        # The clock cannot be trusted with less than a millisecond or two.
        if elapsed < 0.002:
            calls *= 2
        else:
            times.append(elapsed / calls)
    return min(times), answer


def time_within(solve, seconds):
    """As `best_time` for one call, or None if it is stopped after so much CPU time."""

    def stop(*_):
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return best_time(solve, 0)
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|---|" + "---:|" * (len(columns) - 1))


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


class Comparison:
    """Prints a row for each race, and remembers the targets that were missed."""

    only = ""
    """Rows whose names do not start with this are left out."""

    def __init__(self, title, baseline, least):
        self.title, self.least, self.ratios, self.misses = title, least, [], []
        heading(title, "Workload", baseline, "Ours", "Ratio")

    def wants(self, name):
        return name.startswith(self.only)

    def race(self, name, baseline, ours, least=None):
        """Ours is timed before and after the baseline, so that both meet the same load."""
        if self.wants(name):
            before, slow, after = best_time(ours, 0.1), best_time(baseline), best_time(ours, 0.1)
            self.record(name, slow, (min(before[0], after[0]), after[1]), least)

    def record(self, name, baseline, ours, least=None):
        (slow, expected), (fast, answer), least = baseline, ours, least or self.least
        if answer != expected:
            raise AssertionError(f"{name}: the answers differ")
        self.ratios.append(slow / fast)
        row(name, duration(slow), duration(fast), _ratio(slow / fast))
        if slow / fast < least:
            self.misses.append(f"{self.title}: {name} is under {least}x")

    def record_unfinished(self, name, slow, fast):
        """The baseline was stopped, so this ratio is a lower bound. Does it show the target?"""
        row(name, f"over {duration(slow)}", duration(fast), f"over {int(slow / fast):,}")
        return slow / fast >= self.least

    def finish(self, least_mean=0):
        if len(self.ratios) > 1 and not self.only:
            mean = geometric_mean(self.ratios)
            row("Geometric mean", "", "", _ratio(mean))
            if mean < least_mean:
                self.misses.append(f"{self.title}: the geometric mean is under {least_mean}x")
        return self.misses


def _ratio(ratio):
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
