"""What a claim's sets and variables stand for, as far as the way they are used shows it."""

from functools import lru_cache

from verified_rates.logic.claims import Claim
from verified_rates.logic.names import definitions_in
from verified_rates.logic.probability import empirical, is_distribution, sample_probability
from verified_rates.logic.sorts import Bool, Sort
from verified_rates.logic.terms import Term, subterms


def roles(claim: Claim) -> dict[str, dict[str, str]]:
    """Under "sorts" and "variables", a phrase for each name whose role can be told."""
    calls = [part for part in subterms(claim.body) if part.op == "call"]
    samples = {sample.sort for call in calls for sample in _samples(call)}
    sorts = {sort.parts[0]: "the positions in a sample" for sort in samples}
    variables: dict[Term, str] = {}
    for name in claim.variables:
        if name.sort in samples:
            variables[name] = "a sample"
        elif any(call.data is is_distribution and call.args[0] is name for call in calls):
            variables[name] = "a distribution, given by its masses"
        elif name.sort.kind == "function" and _is_family(name.sort):
            variables[name] = "a family of functions, whose member is written as a subscript"
            sorts.setdefault(name.sort.parts[0], "the indices of a family of functions")
        elif name.sort.kind == "function" and name.sort.parts[1] == Bool:
            variables[name] = "a function to {0, 1}, or the set on which it is 1"
    return {
        "sorts": {sort.name: role for sort, role in sorted(sorts.items()) if sort in claim.sorts},
        "variables": {name.data: role for name, role in variables.items()},
    }


def _is_family(sort: Sort) -> bool:
    return sort.parts[0].kind == "variable" and sort.parts[1].kind == "function"


@lru_cache(maxsize=1 << 12)
def _samples(call: Term) -> list[Term]:
    """The arguments that this definition treats as samples."""
    if call.data in (empirical, sample_probability):
        return [call.args[-1]]
    if not {empirical, sample_probability} & set(definitions_in(call.data.body)):
        return []
    inner = (part for part in subterms(call.data.body) if part.op == "call")
    sorts = {sample.sort for part in inner for sample in _samples(part)}
    return [
        a for name, a in zip(call.data.parameters, call.args, strict=True) if name.sort in sorts
    ]
