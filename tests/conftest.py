import os

import pytest

_OTHER_SEEDS = range(1, 1 + int(os.environ.get("OTHER_SEEDS", 0)))


@pytest.fixture(scope="session", params=_OTHER_SEEDS or [0], ids="seed{}".format)
def seed(request):
    """OTHER_SEEDS=20 runs each test that takes this on 20 other seeds."""
    return request.param
