"""The errata agree with their claims, and the arithmetic of their witnesses is right."""

import re
from fractions import Fraction
from math import comb, exp, log
from pathlib import Path

import pytest

from verified_rates import lookup
from verified_rates.audit.prose import errata_page
from verified_rates.catalogue import entries, manifests

OURS = [manifest for manifest in manifests() if manifest.claims.startswith("verified_rates.")]
ERRATA = [erratum for manifest in OURS for erratum in manifest.errata]


def ids_in(*texts):
    return re.findall(r"`([^`]+)`", " ".join(texts))


@pytest.mark.parametrize("erratum", ERRATA, ids=lambda erratum: erratum.anchor)
def test_an_erratum_names_the_repair_of_each_refuted_claim_and_the_repairs_stand(erratum):
    repairs = ids_in(erratum.repair)
    assert repairs
    assert {lookup(name).repair for name in erratum.claims} <= {None, *repairs}
    cited = ids_in(erratum.repair, erratum.outcome)
    assert {lookup(name).expect for name in cited} <= {"proved", "conditional", "tested"}


def test_each_refuted_claim_of_a_paper_is_in_one_erratum():
    named = [name for erratum in ERRATA for name in erratum.claims]
    refuted = [
        e.claim.id
        for e in entries()
        if e.claim.expect == "refuted" and e.manifest in OURS and e.manifest.citation
    ]
    assert refuted
    assert [name for name in refuted if named.count(name) != 1] == []
    assert len({erratum.anchor for erratum in ERRATA}) == len(ERRATA)


def test_the_manual_has_the_errata_as_they_are_recorded():
    page = Path(__file__).parents[2] / "docs/errata.md"
    assert page.read_text(encoding="utf-8") == errata_page(OURS)


def test_the_witness_against_step_3_at_a_size_that_the_evaluator_cannot_reach():
    n, gamma, epsilon = 100, Fraction(1, 10), Fraction(1, 2)
    radicand = Fraction(6, n) - 2 * gamma / 4
    large = [k for k in range(4, 7) if Fraction(2 * k - 6, n) ** 2 > radicand * epsilon**2 / 2]
    assert sum(comb(6, k) for k in large) == 7
    assert round(exp(-n * epsilon**2 / 4), 4) == 0.0019


def test_the_witness_against_step_2_at_a_size_that_the_evaluator_cannot_reach():
    n, gamma, epsilon, q = 100, Fraction(1, 2), Fraction(1, 4), Fraction(1, 10**100)
    f, centre = Fraction(9, 25), Fraction(1, 4)
    assert abs(f - centre) < gamma / 4
    assert (f - gamma / 2) ** 2 > epsilon**2 * f / 2
    positive = [k for k in range(2 * n + 1) if k * centre / n - 2 * gamma / 4 > 0]
    assert sum(comb(2 * n, k) * q**k for k in positive) < q**n * (1 - q) ** n
    assert round(2 * exp(-n * epsilon**2 / 4), 2) == 0.42


def test_the_other_figures_of_the_witnesses():
    first = [comb(192, k) * 501**k * 499 ** (192 - k) for k in range(97)]
    assert [round(sum(part) / 1000**192, 3) for part in (first, first[:-1])] == [0.518, 0.46]
    assert round(32 * log(32), 1) == 110.9
    assert round(4 * exp(-111 / 57.6) + exp(-111 / 59.2), 3) == 0.736
    assert round(4 * exp(-5) + exp(-20), 3) == 0.027
