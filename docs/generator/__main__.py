"""`make docs`: rewrites the pages that the code can write. With --check, lists the stale ones."""

import re
import sys
from collections import Counter
from pathlib import Path

from api import api_page
from results import constants_page, library_page, papers_page

from verified_rates import catalogue
from verified_rates.audit import shipped
from verified_rates.audit.ledger_file import STATUSES
from verified_rates.audit.prose import errata_page

ROOT = Path(__file__).parents[2]


def pages() -> dict[str, str]:
    """Other papers that happen to be installed have no place in our manual."""
    manifests = list(filter(shipped.is_ours, catalogue.manifests()))
    if faults := catalogue.faults([manifest.prefix for manifest in manifests]):
        sys.exit("\n".join(faults))
    entries = [entry for entry in catalogue.entries() if entry.manifest in manifests]
    counts = Counter(entry.claim.expect for entry in entries)
    verdicts = ", ".join(f"{counts[status]} {status}" for status in STATUSES if counts[status])
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return {
        "README.md": re.sub(r"(?m)^\d+ claims: .*$", f"{len(entries)} claims: {verdicts}", readme),
        "docs/api.md": api_page(),
        "docs/constants.md": constants_page(manifests, entries),
        "docs/errata.md": errata_page(manifests),
        "docs/library-index.md": library_page(entries),
        "docs/papers.md": papers_page(manifests),
    }


stale = {
    name: text
    for name, text in pages().items()
    if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text
}
if stale and "--check" in sys.argv:
    sys.exit(f"Stale, so run `make docs`: {', '.join(stale)}")
for name, text in stale.items():
    (ROOT / name).write_text(text, encoding="utf-8")
    print("Wrote", name)
