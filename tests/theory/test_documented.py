"""The manual says what the claims say."""

import re
import subprocess
import sys
from pathlib import Path

from verified_rates import catalogue

ROOT = Path(__file__).parents[2]
CLAIMS = {entry.claim.id: entry.claim for entry in catalogue.entries()}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def ids_in(text):
    return re.findall(r"`((?:bz|bl|lib|extra)\.[\w.]+)`", text)


def test_the_generated_pages_are_fresh():
    command = [sys.executable, ROOT / "docs" / "generator", "--check"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_id_in_the_manual_exists():
    pages = ["README.md", *(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
    assert [name for page in pages for name in ids_in(read(page)) if name not in CLAIMS] == []
