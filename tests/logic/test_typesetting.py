from fractions import Fraction

import pytest

from verified_rates import decide, sum_before
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Pr,
    Real,
    Sum,
    define,
    exists,
    finite_sorts,
    forall,
    function,
    iid,
    implies,
    is_distribution,
    log,
    reals,
    size,
    sqrt,
    term,
    variable,
    variables,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.lines import blocks, lines
from verified_rates.logic.names import Names
from verified_rates.logic.statements import Page
from verified_rates.logic.styles import glyphs
from verified_rates.logic.terms import MAX_NESTING, substitute, subterms
from verified_rates.logic.typesetting import latex, text
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate

a, b, c = reals("a b c")
P, Q, R = variables("P Q R", Bool)
Positions, Z = finite_sorts("I Z")
i, j = variables("i j", Positions)
z = variable("z", Z)
f = variable("f", Function(Positions, Real))
mu = variable("mu", Function(Z, Real))
S = variable("S", Function(Positions, Z))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (a - (b - c), "a − (b − c)"),
        (a - b - c, "a − b − c"),
        (a / (b * c), "a/(b·c)"),
        ((a + b) * c, "(a + b)·c"),
        ((-a) ** 2, "(−a)²"),
        (-(a**2), "−a²"),
        ((a**b) ** c, "(a^b)^c"),
        (a ** Fraction(1, 3), "a^(1/3)"),
        (term(Fraction(2, 3)) ** 2, "(2/3)²"),
        (implies(implies(P, Q), R), "(P ⇒ Q) ⇒ R"),
        ((P | Q) & ~R, "(P ∨ Q) ∧ ¬R"),
        ((a < b) == P, "a < b ⇔ P"),
        (implies(P, (a < b) == P), "P ⇒ (a < b ⇔ P)"),
        ((~P) == Q, "(¬P) = Q"),
        (Sum(i, f(i)) * a, "(Σ[i∈I] f(i))·a"),
        (a * Sum(i, f(i) + 1), "a·Σ[i∈I] (f(i) + 1)"),
        (a * Sum(i, f(i)) / b, "(a·Σ[i∈I] f(i))/b"),
        (Max(i, f(i)) <= size(Positions), "max[i∈I] f(i) ≤ |I|"),
        (forall([i, j], f(i) <= f(j)) & P, "(∀i, j∈I. f(i) ≤ f(j)) ∧ P"),
        (Pr({S: mu}, exists(i, S(i) == z)), "Pr[S∼μⁿ](∃i∈I. S(i) = z)"),
        (E({z: mu}, mu(z)), "E[z∼μ](μ(z))"),
        (core(a - b / c < -a), "a − b/c < −a"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text(formula, expected):
    assert text(formula) == expected


def test_a_bound_name_never_captures_a_free_one():
    formula = substitute(Sum(i, f(i) * f(j)), {j: i})
    assert text(formula) == "Σ[i′∈I] f(i′)·f(i)"
    assert text(function(variable("α", Real), variable("alpha", Real))) == "α′ ↦ α"


def test_nameless_binders_get_distinct_names():
    assert text(core(Sum([i, j], f(i) * f(j)))) == "Σ[i∈I] Σ[i′∈I] f(i)·f(i′)"


def test_every_part_of_a_theorem_prints_even_with_loose_indices():
    statement = abstaining_fast_rate.statement
    for part in subterms(statement, core(statement)):
        source = latex(part).replace(r"\{", "").replace(r"\}", "")
        assert source.count("{") == source.count("}")
        assert ("#" in text(part)) == bool(part.loose)


def test_the_law_of_a_sample_is_a_power_as_an_argument_too():
    assert text(is_distribution(iid(mu, Positions))) == "is_distribution(μⁿ)"


def test_a_long_sort_gets_a_name():
    tower = Bool
    for _ in range(5):
        tower = Function(tower, Bool)
    shown = Page(Names()).formula(size(tower) > 1)
    assert r"\mathsf{T}_{1}" in shown["latex"]
    assert shown["where"][-1].startswith(r"\mathsf{T}_{1} := ")


def test_a_long_part_that_is_quoted_in_words_is_defined_there():
    long = sum(a**k for k in range(2, 30))
    page = Page(Names().meet(claim := sqrt(long) > b))
    pieces = page.typeset_within(f"{claim} is false", claim)
    assert pieces[1:3] == [r"\sqrt{\mathsf{A}_{1}} > b", " is false, where "]
    assert pieces[3].startswith(r"\mathsf{A}_{1} := ")


def test_deep_exponential_and_huge_terms_print():
    deep = a
    for _ in range(MAX_NESTING - 1):
        deep = deep + deep
    assert text(deep).endswith("…")
    assert "bits" in text(term(10**5000))


def test_latex_uses_templates_and_brackets_their_arguments():
    gap = define("gap", [a, b], a - b, latex="#1 - #2")
    assert latex(gap(a, b + c) * c) == r"\left({a} - {\left(b + c\right)}\right) \, c"
    assert latex(sqrt(a) / size(Positions), {Positions: "n"}) == r"\frac{\sqrt{a}}{n}"


def test_latex_merges_a_stack_of_fractions():
    assert latex(a * (b / c) / (a + 1)) == r"\frac{a \, b}{c \cdot \left(a + 1\right)}"
    assert latex(log(a / (b * c))) == r"\log\left(a/\left(b \, c\right)\right)"
    assert latex(2 * (a / b)) == r"2 \cdot \frac{a}{b}"


def test_users_names_stay_text_in_latex():
    assert latex(variable(r"\input{x}%", Real)) == r"\text{\textbackslash{}input\{x\}\%}"
    assert latex(variable("alpha_1′", Real)) == r"\alpha_{1}'"


def test_signs_and_needless_ones_are_tidied():
    assert latex(-a * b**2 / 4) == r"-\frac{a \, {b}^{2}}{4}"
    assert text(c * (size(Positions) - 1 + 1)) == "c·|I|"


def test_a_long_script_is_named_with_its_bound_variables():
    norm = define("norm", [f, a], Sum(i, f(i)) * a, latex=r"N_{#1}(#2)")
    shown = Page(Names()).formula(forall(j, norm(function(i, f(i) * f(j)), a) > 0))
    assert r"N_{{\mathsf{u}_{1}(j)}}" in shown["latex"]
    assert shown["where"] == [r"\mathsf{u}_{1}(j) := i \mapsto f(i) \, f(j)"]


def test_lines_break_at_the_loosest_operators_and_keep_every_symbol():
    clause = log(a + b / c + a * b * c + a**2 + b**2) <= a + b + c
    source = latex(Pr({S: mu}, exists(i, clause & clause & (S(i) == z))) <= a)
    rows = [line for _, line in lines(blocks(source), 40)]
    assert glyphs("".join(rows)) == glyphs(source)
    assert sum(line.startswith(r"{}\wedge") for line in rows) == 2
    assert all(line.count(r"\left") == line.count(r"\right") for line in rows)


def test_terms_and_claims_are_typeset_in_a_notebook():
    assert r"\sqrt{\frac{a}{b}}" in sqrt(a / b)._repr_latex_()
    shown = Claim("my.claim", title="50% off", given=[a > 0], then=a / 2 < a)._repr_latex_()
    assert shown[0] == shown[-1] == "$"
    assert all(part in shown for part in (r"50\% off", "a > 0", r"\frac{a}{2} < a"))
    verdict = decide(Claim("my.claim", given=[2 * a == 1], then=a > 1))._repr_latex_()
    assert all(part in verdict for part in ("refuted", r"a = \tfrac{1}{2}"))


def test_positions_are_compared_and_summed_over_in_their_order():
    assert text(forall(lambda s: s < i)) == "∀s∈I. s < i"
    assert text(sum_before(i, j, f(i))) == "Σ[i∈I: i < j] f(i)"


def test_the_power_of_a_root_is_not_drawn_under_it():
    assert latex(sqrt(a / b) ** 2) == r"{\left(\sqrt{\frac{a}{b}}\right)}^{2}"
