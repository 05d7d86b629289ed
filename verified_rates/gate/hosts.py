"""Where a learner runs: in a fresh process if it can be sent there, and otherwise in a thread.

A fork would carry any closure along, but it hangs once OpenMP or a pool of threads has been used.
"""

import os
import pickle
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from site import getsitepackages, getusersitepackages
from sysconfig import get_path
from threading import Thread
from typing import Any

import cloudpickle
import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.gate.child import LOADING, read_into, serve, stop_group

_START = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; import {0}; {0}.main()"


def packed(source: object) -> bytes | None:
    """The learner as a pickle, if it has one.

    The user's own modules go by value. Importing a test file again would run it again, and
    would lose what has been set or patched since.
    """
    ours = str(Path(__file__).parents[1])
    folders = (ours, get_path("stdlib"), getusersitepackages(), *getsitepackages())
    installed = tuple(folder + os.sep for folder in folders)
    registered = cloudpickle.list_registry_pickle_by_value()
    own = [
        module
        for name, module in list(sys.modules.items())
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
        and file.endswith(".py")
        and not file.startswith(installed)
        and name == module.__name__ not in registered
    ]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(source))
    except Exception:
        return None
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)


class InProcess:
    """`replies` ends with None when the process does."""

    def __init__(self, learner: bytes) -> None:
        if LOADING in os.environ:
            raise InvalidInput(
                "the learner's file runs the gate on import: put that in another file"
            )
        self.replies = SimpleQueue[Any]()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START.format(serve.__module__), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # so that whatever the learner starts can be stopped with it
        )
        Thread(target=read_into, args=(self._process.stdout, self.replies), daemon=True).start()
        self.send(learner)

    def send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # a dead process is reported on receiving
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def stop(self) -> int | None:
        """Gives the exit code."""
        assert self._process.stdin
        with suppress(OSError):
            stop_group(self._process.pid)
        with suppress(OSError):
            self._process.stdin.close()
        return self._process.wait()


class InThread:
    """A learner that hangs here is reported, but cannot be stopped."""

    def __init__(self, source: object) -> None:
        self.replies, self._requests = SimpleQueue[Any](), SimpleQueue[Any]()
        self._states = random.getstate(), np.random.get_state()
        arguments = (source, self._requests.get, self.replies.put)
        Thread(target=serve, args=arguments, daemon=True).start()

    def send(self, request: object) -> None:
        self._requests.put(request)

    def stop(self) -> int | None:
        self._requests.put(None)
        random.setstate(self._states[0])
        np.random.set_state(self._states[1])
        return None
