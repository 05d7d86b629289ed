"""From a draft to an instance: the order in which a claim's sorts and variables are built."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum, auto

from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.expansion import is_sample_mean
from verified_rates.checking.generation.aims import take_aim, targets
from verified_rates.checking.generation.drafts import Extent, Genes, Size
from verified_rates.checking.generation.requirements import (
    Requirement,
    defined_variables,
    head,
    null_event,
    requirements,
    without_abs,
)
from verified_rates.checking.generation.sizing import extents
from verified_rates.checking.generation.values import Builder, Demands, Impossible
from verified_rates.logic import Claim, Real, Sort, Term, is_distribution
from verified_rates.logic.sequences import says_predictable
from verified_rates.logic.terms import sort_variables, substitute, subterms

_NEARBY_SIZES = 12


class _Stage(IntEnum):
    DISTRIBUTION = auto()
    FUNCTION = auto()
    ELEMENT = auto()
    # So that it can keep off the event, as a realisable law keeps off the errors of its target.
    DISTRIBUTION_WITH_A_NULL_EVENT = auto()
    # Early, so that trying values of the other numbers reuses the mean.
    NUMBER_IN_A_MEAN = auto()
    NUMBER = auto()


class Plan:
    """Builds what is not `given`. A variable that a hypothesis defines is left to the evaluator."""

    def __init__(self, claim: Claim, given: frozenset[str], ranges: Mapping[str, range]) -> None:
        defined = defined_variables(claim, given)
        self.given = [name for name in claim.variables if name.data in given]
        asked = [
            part
            for hypothesis in claim.given
            for whole in requirements(substitute(hypothesis, defined), claim.body)
            for part in without_abs(whole)
            if not (part.condition.op == "eq" and part.condition.args[0] is part.condition.args[1])
        ]
        todo = [name for name in claim.variables if name not in defined and name.data not in given]
        masses = {
            name: part
            for part in asked
            if part.condition.data is is_distribution
            and not part.guards
            and (name := head(part.condition.args[0])[0]) in {*todo}
        }
        in_means = {
            name for part in subterms(*claim.given) if is_sample_mean(part) for name in part.free
        }

        avoiding = {
            found[0]
            for found in map(null_event, asked)
            if found and all(name.sort.is_finite for name in found[1].free)
        }

        def rank(name: Term) -> tuple[_Stage, int]:
            if name in masses and name in avoiding:
                return _Stage.DISTRIBUTION_WITH_A_NULL_EVENT, 0
            if name in masses:
                return _Stage.DISTRIBUTION, 0
            if name.sort.kind == "function":
                # A small table tends to bound a large one, and can then be made tight.
                return _Stage.FUNCTION, -len(name.sort.variables)
            stage = _Stage.NUMBER_IN_A_MEAN if name in in_means else _Stage.NUMBER
            own_limits = sum(part.free == {name} for part in asked)
            return stage if name.sort == Real else _Stage.ELEMENT, -own_limits

        predictable = {
            part.condition.args[0]: part
            for part in asked
            if says_predictable(part.condition) and part.condition.args[0] in {*todo}
        }
        settled = set(map(id, (*masses.values(), *predictable.values())))
        waiting = [(p, _needs(p) - {*self.given}) for p in asked if id(p) not in settled]

        def ready(step: Sort | Term | None) -> list[Requirement]:
            left = [(part, needs - {step}) for part, needs in waiting]
            waiting[:] = [(part, needs) for part, needs in left if needs]
            return [part for part, needs in left if not needs]

        self.on_what_is_given = ready(None)
        reach = extents(claim.body)
        self.sorts = [
            (sort, _within(reach[sort], ranges.get(sort.name)), ready(sort))
            for sort in sorted(claim.sorts, key=lambda sort: not reach[sort].is_sample)
        ]
        self.variables = []
        for name in sorted(todo, key=rank):
            self.variables.append(wanted := Demands(name, name in masses, name in predictable))
            for part in ready(name):
                wanted.add(part)
        self.built = [wanted.name for wanted in self.variables]
        self.targets = targets(substitute(claim.then, defined), claim.body)

    def fill(self, genes: Genes, evaluator: Evaluator) -> bool:
        """Raises `Impossible`. Says whether the hypotheses are sure to hold."""
        evaluator.infer_sizes(self.given)
        builder = Builder(genes, evaluator)
        for sort, extent, conditions in self.sorts:
            self._size(builder, sort, extent, conditions)
        if not all(map(builder.meets, self.on_what_is_given)):
            raise Impossible
        if genes.vet:
            genes.vet(genes.sizes)
        for wanted in self.variables:
            builder.build(wanted)
        return not take_aim(builder, self.targets)

    @staticmethod
    def _size(builder: Builder, sort: Sort, extent: Extent, conditions: list[Requirement]) -> None:
        """The draft's size, or the nearest that the hypotheses on sizes allow."""
        domains, key = builder.domains, (f"|{sort.name}|",)

        def fits(size: int) -> bool:
            if conditions:
                builder.evaluator.resize(sort.name, size)
            domains.sizes[sort.name] = size
            return all(map(builder.meets, conditions))

        if sort.name in domains.sizes:
            if not all(map(builder.meets, conditions)):
                raise Impossible
            return
        size = builder.genes.size(key, extent)
        if fits(size):
            return
        near = [size + way * k for k in range(1, _NEARBY_SIZES) for way in (1, -1)]
        others = [
            k * other + more
            for other in domains.sizes.values()
            for k, more in ((1, 0), (1, 1), (1, -1), (2, 0))
        ]
        far = [size << k for k in range(1, 50)] + [size >> k for k in range(1, 50)]
        allowed = (
            k for k in (*near, *others, *far, extent.most) if extent.least <= k <= extent.most
        )
        if (inside := next(filter(fits, dict.fromkeys(allowed)), None)) is None:
            raise Impossible
        while abs(inside - size) > 1:
            middle = (inside + size) // 2
            inside, size = (middle, size) if fits(middle) else (inside, middle)
        fits(inside)
        builder.genes.keep(key, Size(inside, extent))


def _within(extent: Extent, chosen: range | None) -> Extent:
    if chosen is None:
        return extent
    return Extent(chosen[0], chosen[-1], chosen[-1], extent.is_sample, is_chosen=True)


def _needs(part: Requirement) -> set[Sort | Term]:
    return {*part.free, *sort_variables(part.condition, *part.guards, *part.binders)}
