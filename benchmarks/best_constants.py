"""Search for the best refuted value of each shipped constant, and store it beside its claim.

    python benchmarks/best_constants.py [EFFORT [ID ...]]

A search starts from the stored witness, so a record never gets worse.
"""

import json
import sys
from importlib.resources import files
from pathlib import Path

from verified_rates import best_constant
from verified_rates.catalogue import entries
from verified_rates.checking import NotRefuted
from verified_rates.checking.constants.records import FILE, Record, best_refuted, stored


def improve(entry, name, effort, examples=()):
    claim, package = entry.claim, entry.manifest.claims
    records = best_refuted(claim)
    known = [records[name].witness] if name in records else []
    result = best_constant(claim, name, at=[], effort=effort, examples=[*known, *examples])
    records[name] = Record(result.found, result.side, result.witness)
    # That a bound fails when its constant has the wrong sign says nothing of the constant's size.
    constants = {
        key: record.to_json()
        for key, record in sorted(records.items())
        if record.found * claim.constants[key] > 0
    }
    table = stored(package)
    table[claim.id] = {"digest": claim.digest, "constants": constants}
    if not constants:
        del table[claim.id]
    lines = (f"{json.dumps(key)}: {json.dumps(row)}" for key, row in sorted(table.items()))
    Path(str(files(package) / FILE)).write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return result


if __name__ == "__main__":
    effort, *ids = sys.argv[1:] or ["1"]
    for entry in entries():
        is_wanted = entry.claim.id in ids if ids else entry.claim.expect != "refuted"
        for name in entry.claim.constants if is_wanted else ():
            try:
                print(entry.claim.id, str(improve(entry, name, effort)).splitlines()[0], flush=True)
            except NotRefuted as nothing:
                print(nothing, flush=True)
