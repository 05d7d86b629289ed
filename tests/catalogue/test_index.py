import subprocess
import sys

import pytest

from verified_rates import Claim, InvalidInput, Manifest, Printed, catalogue, decide, lookup
from verified_rates.catalogue import index


def test_our_manifests_are_whole():
    assert [manifest.prefix for manifest in catalogue.manifests()][:4] == [
        "bz",
        "bl",
        "extra",
        "lib",
    ]
    assert catalogue.faults() == []


def test_every_claim_is_found_by_its_id_in_the_module_that_states_it():
    for entry in catalogue.entries():
        assert lookup(entry.claim.id) is entry.claim
        assert entry.name is None or getattr(entry.module.load(), entry.name) is entry.claim


def test_the_library_states_no_papers_claim_and_the_reverse():
    for entry in catalogue.entries():
        assert (".papers." in entry.module.name) == (entry.manifest.prefix != "lib"), entry.claim.id


def test_a_lookup_imports_only_what_it_needs():
    program = "import sys, verified_rates as v; v.lookup('lib.markov'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    imported = done.stdout.split()
    assert catalogue.entry("lib.markov").module.name in imported
    assert catalogue.entry("bz.thm2.1").module.name not in imported
    assert {"hypothesis", "pytest", "sympy", "z3"}.isdisjoint(imported)


def test_an_id_serves_decide():
    markov = lookup("lib.markov.mean")
    mine = Claim("my.markov", given=markov.given[::-1], then=markov.then | markov.then)
    assert decide(mine, using=["lib.markov.mean"]).rests_on == ("lib.markov.mean",)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lookup("lib.markof"), "did you mean lib.markov"),
        (lambda: lookup(""), "no claim has the id"),
        (lambda: lookup(None), "takes an id"),
        (lambda: catalogue.as_claims("lib.markov"), "put lib.markov in brackets"),
        (lambda: Printed("(1)"), "needs its claims, or a note"),
        (lambda: Printed("(1)", "a.b"), "list of ids"),
        (lambda: Manifest(prefix="a.b", name="A", claims="a", evidence=[]), "one word"),
        (lambda: Manifest(prefix="a", name="A", claims="a", evidence="a"), "list of names"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


@pytest.mark.parametrize(
    ("prefix", "claim_id", "fields", "fault"),
    [
        ("lib", "lib.mine", "", "already has the prefix lib"),
        ("mine", "other.one", "", "states other.one, though Mine has the prefix mine"),
        ("mine", "mine.one", "main_results={'mine.two': 'Two'}", "names mine.two"),
    ],
)
def test_a_faulty_manifest_is_reported(tmp_path, prefix, claim_id, fields, fault):
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info" / "METADATA").write_text("Name: mine\nVersion: 1")
    (tmp_path / "mine-1.dist-info" / "entry_points.txt").write_text(f"[{index.GROUP}]\n0=mine:it")
    (tmp_path / "mine.py").write_text(
        "from verified_rates import Claim, Manifest\n"
        f"it = Manifest(prefix={prefix!r}, name='Mine', claims='mine', evidence=[], {fields})\n"
        f"one = Claim({claim_id!r}, then=True)"
    )
    program = "from verified_rates.catalogue import faults; print(*faults())"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert fault in done.stdout.decode()
