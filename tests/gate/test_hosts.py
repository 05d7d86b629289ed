"""The gate runs a learner whatever the calling process has done, and whatever the learner holds."""

import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from verified_rates import InvalidInput, learners
from verified_rates.gate import run_gate

pytestmark = pytest.mark.usefixtures("few_cases")
SETTINGS = {"flip": 0}

SCRIPT = """
import multiprocessing
import numpy as np
from sklearn.cluster import KMeans
from verified_rates import Problem, learners
from verified_rates.gate import run_gate

def cluster():
    KMeans(2, n_init=1, random_state=0).fit(np.arange(1200.0).reshape(-1, 2))

def gated(calls):
    def learn(hypotheses, x, y):
        if calls:
            calls.pop()()
        return learners.ERM()(hypotheses, x, y)
    return run_gate(learn, like="erm", max_n=50, max_hypotheses=5, max_points=5).passed

if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(pool.map(gated, [[]]))
    cluster()
    print(gated([cluster]))
"""


def test_in_a_pools_worker_and_after_openmp(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.stdout == "[True]\nTrue\n", done.stderr


def test_a_closure_over_threads_that_have_already_run():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        state = random.getstate()
        assert run_gate(lambda *call: pool.submit(learners.ERM(), *call).result(), like="erm")
        assert not run_gate(lambda h, x, y: pool.submit(h.take, 0, 0).result(), like="erm")
        assert random.getstate() == state


def test_a_hang_is_reported_in_a_thread_too():
    release = threading.Event()
    (result,) = run_gate(lambda *_: release.wait(), like="erm", timeout=0.1).results
    release.set()
    assert result.summary == "the learner hangs"


def flipping(hypotheses, x, y):
    return learners.ERM()(hypotheses, x, y) ^ SETTINGS["flip"]


def test_the_learner_is_judged_as_it_is_now_and_not_as_it_was_imported(monkeypatch):
    monkeypatch.setitem(SETTINGS, "flip", 1)
    assert not run_gate(flipping, like="erm")


def test_a_file_that_gates_itself_on_import_is_refused(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "from verified_rates.gate import run_gate\nrun_gate(f'{__file__}:learn', like='erm')"
    )
    with pytest.raises(InvalidInput, match="runs the gate on import"):
        run_gate(f"{path}:learn", like="erm")
