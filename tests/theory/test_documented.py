"""The table of constants says what the claims say.

They are compared with the expected statuses, since an audit fails wherever it finds another.
"""

import re
from collections import Counter
from pathlib import Path

from verified_rates import catalogue

ROOT = Path(__file__).parents[2]
CLAIMS = {entry.claim.id: entry.claim for entry in catalogue.entries()}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def ids_in(text):
    return re.findall(r"`((?:bz|bl|lib|extra)\.[\w.]+)`", text)


def test_the_table_has_every_constant_of_the_papers_claims():
    rows = re.findall(
        r"^\| `(\S+)` \|.*\| (.+) \| (\w+) \|$", read("docs/constants.md"), re.MULTILINE
    )
    assert {name: (values, status) for name, values, status in rows} == {
        claim.id: (
            ", ".join(f"{k} = {v}" for k, v in sorted(claim.constants.items())),
            claim.expect,
        )
        for claim in CLAIMS.values()
        if claim.source and claim.constants and claim.expect != "refuted"
    }


def test_every_id_in_the_manual_exists():
    pages = ["README.md", *(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
    assert [name for page in pages for name in ids_in(read(page)) if name not in CLAIMS] == []


def test_the_readme_counts_the_verdicts():
    (line,) = re.findall(r"^\d+ claims: .*$", read("README.md"), re.MULTILINE)
    counts = {status: int(count) for count, status in re.findall(r"(\d+) (\w+)", line)}
    assert counts == {"claims": len(CLAIMS), **Counter(claim.expect for claim in CLAIMS.values())}
