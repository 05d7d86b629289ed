import pytest

from verified_rates import Claim, InvalidInput
from verified_rates.audit.listing import listing
from verified_rates.catalogue.search import Document, search, terms


def found(query, yours=()):
    count, text = listing(query, yours, 0)
    return [line.split()[0] for line in text.splitlines() if line[0] != " "][:count]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Lemma 4.4", "bz.lem4.4"),
        ("eq. (38)", "bz.eq38"),
        ("Prop. 3.10", "bz.prop3.10"),
        ("hoeffding", "lib.hoeffding"),
        ("Hoeffding’s inequality", "lib.hoeffding"),
        ("symmetrization", "lib.symmetrisation"),
        ("Bartlett-Lugosi", "bl."),
        ("Bartlett and Lugosi, Theorem 2", "bl.thm2"),
        ("Corollary 1.", "bl.cor1"),
        ("Theorem 1", "bl.thm1."),
        ("bz.thm2.1.vc", "bz.thm2.1.vc"),
        ("telescoping", "rounds.telescoping"),
        ("pointwise", "proof.pointwise"),
    ],
)
def test_what_is_meant_comes_first(query, first):
    assert found(query)[0].startswith(first)


def test_a_statement_brings_the_steps_of_its_proof_and_no_longer_number():
    assert "bz.prop3.10.count" in found("Proposition 3.10")
    documents = [Document("a", "Theorem 2.1"), Document("b", "Theorem 2"), Document("c", "(21)")]
    assert [document.key for document in search("thm 2", documents)] == ["b"]


@pytest.mark.parametrize(
    "spellings",
    [
        ["eq. (38)", "(38)", "Equation 38", "EQ38", "inequality (38)"],
        ["§4.3", "Sec. 4.3", "section 4.3."],
        ["Lemma A.1", "lem. a.1"],
        ["Hölder's inequalities", "holder inequality"],
    ],
)
def test_spellings_agree(spellings):
    assert len({tuple(terms(spelling)) for spelling in spellings}) == 1


def test_a_users_claim_is_found_and_given_no_status():
    mine = Claim("my.zebra", then=False, title="Stripes")
    assert listing("stripe", [mine], 0)[1].split()[:2] == ["my.zebra", "yours"]


def test_an_empty_result_helps():
    assert listing("hoefding", [], 0) == (0, 'Nothing matches "hoefding". Try "hoeffding".')
    with pytest.raises(InvalidInput, match="no word"):
        listing(" ?! ", [], 0)
