import os

import pytest


@pytest.fixture
def in_thread(monkeypatch):
    """Spares starting a process, where that is not what is tested."""
    monkeypatch.setattr("verified_rates.gate.runner.packed", lambda source: None)


@pytest.fixture
def few_cases(monkeypatch):
    """An eighth of the cases of --like, except under `make gallery`."""
    if "GATE_SEEDS" not in os.environ:
        fewer = {"SMALL_CASES": 200, "RISING_CASES": 7, "LARGE_CASES": 14, "HEAVY_PAIRS": ()}
        for name, value in fewer.items():
            monkeypatch.setattr(f"verified_rates.gate.sizes.{name}", value)
