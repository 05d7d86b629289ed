"""The instances of a claim, as a Hypothesis strategy."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from verified_rates.checking.errors import Undecided, Undefined
from verified_rates.checking.evaluation.instance import Instance, as_instance, problem_values
from verified_rates.checking.generation.drafts import MOST_CUTS, Genes, smaller
from verified_rates.checking.generation.spaces import SizeRange, Space
from verified_rates.checking.generation.values import Impossible
from verified_rates.errors import TooLarge
from verified_rates.finite import Problem
from verified_rates.logic import Claim

_ALLOWANCE = 30_000


def instances(
    claim: Claim,
    *,
    sizes: Mapping[Any, SizeRange] = {},
    values: Mapping[Any, Any] = {},
    strategy: st.SearchStrategy[Any] | None = None,
    thorough: bool = False,
) -> st.SearchStrategy[Instance]:
    """Instances that meet the claim's hypotheses, and on which it is cheap to evaluate.

    `sizes` gives a sort a size or an inclusive range, and `values` gives a variable a value or a
    strategy. `strategy` draws a Problem or part of an instance, and the rest is filled in. A
    variable that a hypothesis defines by an equation is left out.
    """
    space = Space(claim, sizes, values, strategy)

    @st.composite
    def filled(draw: st.DrawFn) -> Instance:
        start, random = draw(starts(space)), draw(st.randoms(note_method_calls=False))
        genes = Genes({}, random, random.choice([0, 0.4, 0.7, 1]))
        for _ in range(MOST_CUTS):
            case = space.empty(start)
            case.evaluator.allow(_ALLOWANCE * (10 if thorough or sizes else 1))
            try:
                space.fill(case, genes)
                if case.obstacle() is not None:
                    reject()
                if smaller(genes.used, random):
                    with suppress(Undefined):
                        case.evaluator.exact(case.tested.then)
                return case.instance
            except TooLarge:
                genes = Genes(smaller(genes.used, random) or reject(), random, genes.wildness)
            except (Impossible, Undecided, Undefined):
                reject()
        return reject()

    return filled()


@st.composite
def starts(draw: st.DrawFn, space: Space) -> Instance:
    """What the caller's strategies and values settle."""
    start = Instance() if space.strategy is None else draw(space.strategy)
    if isinstance(start, Problem):
        start = Instance({}, problem_values(start))
    start = as_instance(start).restricted_to(space.tested)
    fixed = {k: draw(v) if isinstance(v, st.SearchStrategy) else v for k, v in space.values.items()}
    return Instance(start.sizes, {**start.values, **fixed})
