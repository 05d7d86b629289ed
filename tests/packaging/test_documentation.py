"""Every python block of the manual runs. A page's blocks form one pytest file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCES = {page: BLOCK.findall(page.read_text(encoding="utf-8")) for page in PAGES}
PROGRAMS = {page.name: "\n\n".join(blocks) for page, blocks in SOURCES.items() if blocks}
# Those of the first release must keep running too, unless today's page has all of their lines.
for old in sorted(Path(__file__).with_name("manual-0.1.0").iterdir()):
    program, current = old.read_text(encoding="utf-8"), PROGRAMS.get(f"{old.stem}.md", "")
    if not set(program.splitlines()) <= set(current.splitlines()):
        PROGRAMS[f"0.1.0-{old.stem}"] = program
SLOW = ("0.1.0-estimator", "0.1.0-gate", "0.1.0-properties")


@pytest.mark.parametrize("name", PROGRAMS)
def test_examples_run(name, tmp_path):
    if name in SLOW and "SLOW_PROGRAMS" not in os.environ:
        pytest.skip("SLOW_PROGRAMS=1 runs this")
    (tmp_path / "test_page.py").write_text(PROGRAMS[name], encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    fine = (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    assert done.returncode in fine, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
