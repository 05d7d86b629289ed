"""How large each sort of a claim can usefully be."""

from verified_rates.checking.evaluation.expansion import (
    expand,
    function_of,
    grouped,
    ignores_order,
    is_sample_mean,
)
from verified_rates.checking.generation.drafts import Extent
from verified_rates.logic import Sort, Term
from verified_rates.logic.terms import open_binder, sort_variables

# From the cheapest use of a sort to the dearest. The step limit decides what is really reached.
_ONLY_ITS_SIZE = Extent(1, 10**15, 10**6, is_sample=True)
_COUNTED_DRAWS = Extent(1, 10**6, 20_000, is_sample=True)
_GIVEN_DRAWS = Extent(1, 5000, 300, is_sample=True)
_LISTED = Extent(1, 2000, 100)
_IN_AN_EXPONENT = Extent(1, 64, 8)


def extents(root: Term) -> dict[Sort, Extent]:
    found = dict.fromkeys(sorted(sort_variables(root)), _ONLY_ITS_SIZE)
    seen: set[Term] = set()

    def use(sort: Sort, extent: Extent) -> None:
        if sort.kind == "variable":
            found[sort] = min(found[sort], extent, key=lambda each: each.most)
        elif sort.parts:
            use(sort.parts[0], _IN_AN_EXPONENT if sort.kind == "function" else extent)
            use(sort.parts[1], extent)

    def visit(part: Term) -> None:
        if part in seen:
            return
        seen.add(part)
        function = function_of(part)
        if function is None or function.sort.kind != "function":
            for arg in part.args:
                visit(arg)
            return
        name, body = open_binder(function)
        if is_sample_mean(part):
            use(name.sort.parts[0], _COUNTED_DRAWS if ignores_order(part) else _IN_AN_EXPONENT)
            use(name.sort.parts[1], _LISTED)
        elif through := grouped(part):
            body = through[2]
        elif part.op != "sum" or name in body.free:
            use(name.sort, _LISTED)
        visit(body)

    visit(expand(root))
    for name in root.free:
        sort = name.sort
        while sort.kind == "function":
            domain, sort = sort.parts
            is_sample = sort.kind in ("variable", "pair") and sort.is_finite
            use(domain, _GIVEN_DRAWS if is_sample else _LISTED)
    return found
