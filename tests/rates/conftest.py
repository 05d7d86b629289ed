import shlex
import sys

import pytest

from verified_rates.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder, and gives its status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(line):
        monkeypatch.setattr(sys, "argv", ["verified-rates", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        return stop.value.code, printed.out + (printed.err if stop.value.code else "")

    return run
