"""Two statements that mean different things never print alike, in text, LaTeX or HTML."""

import operator
import re
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verified_rates.audit.descriptions import describe
from verified_rates.audit.report.mathml import mathml
from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pair,
    Pr,
    Real,
    Sum,
    constant,
    define,
    exp,
    finite_sorts,
    function,
    reals,
    variable,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.statements import abbreviations, equation, in_words, named_values
from verified_rates.logic.styles import glyphs
from verified_rates.logic.terms import substitute
from verified_rates.logic.typesetting import latex, text

a, b, n = reals("a b n")
Positions, Z = finite_sorts("I Z")
z, S = variable("z", Z), variable("S", Function(Positions, Z))
mu, nu = variable("mu", Function(Z, Real)), variable("nu", Function(Z, Real))


def prints(claim):
    """All that each medium shows of the statement, less what draws nothing."""
    row = describe(claim)
    formulas = [*row["given"], row["then"], *(entry["body"] for entry in row["definitions"])]
    sources = [
        *(part["latex"] for part in (*row["variables"], *row["given"], row["then"])),
        *map(equation, row["definitions"]),
        *abbreviations(*formulas),
        *named_values(row),
    ]
    drawn = (re.sub(r"</?(span|math|mrow|mspace|mstyle)[^>]*>", "", mathml(s)) for s in sources)
    return {"text": in_words(row), "latex": tuple(map(glyphs, sources)), "html": tuple(drawn)}


NAMESAKES = [
    [*reals("c"), constant("c", 2), constant("c", 3), define("d", [], constant("c", 5) + 2)()],
    [*reals("e"), exp(1), constant("e", 3)],
    [*reals("x1 x_1 x1′"), constant("x1", 2)],
    [*reals("alpha α"), constant("alpha", 2), constant("α", 3)],
    [a, b, a - b, variable("a − b", Real), variable("a - b", Real), variable("2", Real), 2 + 0 * a],
    [
        define("r", [a], a + 1)(b),
        define("r", [a], a + 2)(b),
        define("s", [a], 3 * a, latex="r(#1)")(b),
    ],
    [
        a - b,
        abs(a),
        define("gap", [a, b], a * b, latex="#1 - #2")(a, b),
        define("m", [a], a * a, latex="|#1|")(a),
    ],
    [define(name, [a], a * k, latex=r"\Phi(#1)")(b) for name, k in [("one", 2), ("two", 3)]],
    [define("half_hidden", [a, b], a * b, latex=r"\Psi(#1)")(a, other) for other in (a, b, n)],
]


def meaning(claim):
    """Up to the names of its variables."""
    order = dict.fromkeys(p for p in leaves(core(claim.body)) if p.op == "variable")
    return substitute(core(claim.body), {v: variable(f"v{k}", v.sort) for k, v in enumerate(order)})


def leaves(part):
    return [leaf for arg in part.args for leaf in leaves(arg)] if part.args else [part]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_namesakes_in_different_places_print_differently(data):
    group = data.draw(st.sampled_from(NAMESAKES))
    terms = st.permutations(group).map(lambda shuffled: shuffled[:3])
    join = data.draw(st.sampled_from([operator.mul, operator.truediv, operator.pow]))
    places = data.draw(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=2, max_size=4))
    chosen = (data.draw(terms) * 2)[:3]
    seen = {}
    for i, j, k in places:
        # The hypothesis names all three, so that renaming cannot excuse a collision.
        claim = Claim(
            "my.claim",
            given=[chosen[0] * chosen[1] > chosen[2]],
            then=join(chosen[i], chosen[j]) < chosen[k],
        )
        for shown in prints(claim).items():
            assert seen.setdefault(shown, meaning(claim)) is meaning(claim), shown


@pytest.mark.parametrize("group", NAMESAKES, ids=lambda group: text(group[0]))
def test_the_two_sides_of_a_statement_about_namesakes_differ(group):
    for left, right in product(group, repeat=2):
        shown = describe(Claim("my.claim", then=left < right))["then"]
        for sides in (shown["text"].split(" < "), glyphs(shown["latex"]).split("<")):
            assert (sides[0] == sides[1]) == (left is right), shown


def test_every_bracketing_of_three_operators_prints_differently_or_has_the_same_value():
    binary = [operator.add, operator.sub, operator.mul, operator.truediv]
    unary = [operator.neg, abs, lambda x: x**2]

    @cache
    def grown(operators, first):
        """Terms with their values, whose leaves are distinct and numbered from `first`."""
        if not operators:
            return [(variable("abcd"[first], Real), Fraction([-101, 7, -37, 1009][first], 3), 1)]
        made = [(f(t), f(v), k) for f in unary for t, v, k in grown(operators - 1, first)]
        for share, f in product(range(operators), binary):
            for t, v, k in grown(share, first):
                made += [
                    (f(t, u), f(v, w), k + m) for u, w, m in grown(operators - 1 - share, first + k)
                ]
        return made

    seen = {}
    for term, value, _ in grown(3, 0):
        for shown in (
            ("text", text(term)),
            ("latex", re.sub(r"\\(left|right|,)| ", "", latex(term))),
        ):
            assert seen.setdefault(shown, value) == value, shown
    assert len(seen) > 1500


def test_constants_are_listed_as_they_are_printed():
    claim = Claim("my.claim", then=constant("C", 1) < constant("C", 2))
    assert (text(claim.then), claim.constants) == ("C < C′", {"C": 1, "C′": 2})
    assert claim.named_constants["C′"] is constant("C", 2)
    assert "C = 1\n  C′ = 2" in str(claim)
    assert repr(claim) == "<Claim my.claim: C < C′, C = 1, C′ = 2>"


def test_a_variable_keeps_the_name_that_a_witness_gives_it():
    x1, x_1, alpha, greek = reals("x1 x_1 alpha α")
    assert text(x1 + x_1 < alpha * greek) == "x1 + x_1 < alpha·α"


def test_a_samples_size_is_not_a_variable_called_n():
    assert "μⁿ" in text(Pr({S: mu}, a > 0))
    shown = describe(Claim("my.claim", given=[n > 0], then=Pr({S: mu}, a > 0) <= 1))["then"]
    assert "μ^|I|" in shown["text"]
    assert r"{\mu}^{|I|}" in shown["latex"]


def test_a_sample_from_a_product_is_bracketed():
    w = variable("w", Pair(Z, Z))
    both = define("both", [mu, nu], function(w, mu(w.first) * nu(w.second)), latex=r"#1 \otimes #2")
    sample = variable("S", Function(Positions, w.sort))
    assert r"(\mu\otimes\nu)^" in glyphs(latex(E({sample: both(mu, nu)}, a)))


def test_a_function_shows_its_domain_and_a_member_is_not_a_name():
    i = variable("i", Positions)
    total = define("total", [mu], Sum(z, mu(z)))
    assert text(total(function(z, 1)) < total(function(i, 1))) == "total(z∈Z ↦ 1) < total(i∈I ↦ 1)"
    family = variable("F", Function(Positions, Z, Real))
    assert (
        len(set(latex(family(i) == variable("F_i", mu.sort)).replace("{F}", "F").split(" = "))) == 2
    )


def test_a_vast_statement_is_printed_whole_by_naming_its_parts():
    def doubled(last):
        part = a
        for _ in range(40):
            part = part * part + 1
        return prints(Claim("my.claim", then=part >= last))

    for one, other in zip(doubled(0).values(), doubled(1).values(), strict=True):
        assert one != other
        assert len(str(one)) < 50_000
