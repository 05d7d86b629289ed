"""Run the benchmarks on one core. Exits with 1 if a target is missed."""

import argparse
import os
import random
import sys

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

from against_a_loop import sampling
from against_enumeration import combinatorics, other_learners
from against_icepool import fresh, nine, tiny
from enclosures import enclosures
from timing import Comparison

SECTIONS = {
    s.__name__: s for s in (nine, fresh, tiny, enclosures, sampling, other_learners, combinatorics)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, action="append")
    parser.add_argument("--row", default="", help="Only rows that start with this, such as W2b.")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    Comparison.only = arguments.row
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    misses = [
        miss for name in arguments.only or SECTIONS for miss in SECTIONS[name](arguments.seed)
    ]
    print("", *misses or ["Every target is met, with identical answers."], sep="\n")
    sys.exit(bool(misses))
