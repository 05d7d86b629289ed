"""Terms made ready to compile: definitions unfolded, and the shapes that have a shortcut."""

from functools import lru_cache

from verified_rates.checking.evaluation.shortcuts import SHORTCUTS
from verified_rates.logic import Term, factorial, variable
from verified_rates.logic.definitions import Definition, unfold
from verified_rates.logic.notation import maximum
from verified_rates.logic.probability import expectation, sample_probability
from verified_rates.logic.rounds import is_recursion
from verified_rates.logic.terms import node, open_binder, rebuild, subterms


@lru_cache(maxsize=1 << 16)
def expand(root: Term, keep: Definition = maximum) -> Term:
    """Unfold every definition, except a maximum, an expectation over a sample, and `keep`."""
    if is_sample_mean(root):
        law, body = root.args
        weight = law.args[0]
        weight = rebuild(weight, [expand(weight.args[0], keep), weight.args[1]])
        return rebuild(root, [rebuild(law, [weight]), expand(body, keep)])
    if has_shortcut(root):
        return node("shortcut", tuple(expand(arg, keep) for arg in root.args), root.data, root.sort)
    if root.op == "call" and root.data not in (maximum, keep):
        return expand(unfold(root), keep)
    return rebuild(root, [expand(arg, keep) for arg in root.args])


def has_shortcut(root: Term) -> bool:
    """Whether the term calls a definition that `shortcuts` computes without unfolding it."""
    return root.op == "call" and (root.data in SHORTCUTS or is_recursion(root))


def is_sample_mean(root: Term) -> bool:
    """Whether the term is `expectation(iid(mu, I), f)`."""
    if root.op != "call" or root.data is not expectation or root.args[0].op != "lambda":
        return False
    weight = root.args[0].args[0]
    if weight.op != "call" or weight.data is not sample_probability:
        return False
    mu, sample = weight.args
    return sample is node("bound", (), 0, sample.sort) and not mu.loose & 1


def sampled_from(mean: Term) -> Term:
    """The `mu` of `expectation(iid(mu, I), f)`."""
    return open_binder(mean.args[0])[1].args[0]


def replace(root: Term, old: Term, new: Term) -> Term:
    """Put `new` wherever `old` stands. Neither has a loose index."""
    done = {old: new}

    def visit(part: Term) -> Term:
        if part not in done:
            inside = old.free <= part.free and part.height > old.height
            done[part] = rebuild(part, list(map(visit, part.args))) if inside else part
        return done[part]

    return visit(root)


@lru_cache(maxsize=1 << 12)
def _through_sample(function: Term) -> tuple[Term, Term, Term] | None:
    position, body = open_binder(function)
    for part in subterms(body):
        if part.op == "apply" and part.args[1] is position and part.args[0].op == "variable":
            if not part.sort.is_finite:
                continue
            sample, name = part.args[0], f"{part.args[0].data}({position.data})"
            while any(other.data == name for other in body.free):
                name += "′"
            drawn = variable(name, part.sort)
            rest = replace(body, part, drawn)
            return None if position in rest.free else (sample, drawn, rest)
    return None


def function_of(root: Term) -> Term | None:
    """The function that an expanded term's own binder runs through, if it has one."""
    if root.op == "lambda":
        return root
    binds = root.op in ("sum", "product", "forall", "exists", "choose", "call")
    return root.args[-1] if binds else None


def grouped(root: Term) -> tuple[Term, Term, Term] | None:
    """(S, z, body) for a Σ, Π, ∀, ∃ or maximum over i of body[z := S(i)], with no other i."""
    function = function_of(root)
    if function is None or root.op in ("lambda", "choose") or len(root.args) > 1:
        return None
    return _through_sample(function)


@lru_cache(maxsize=1 << 12)
def ignores_order(mean: Term) -> bool:
    """Whether a sample mean reads its sample only through binders that are `grouped`.

    Then its body is the same on samples with the same counts.
    """
    sample, body = open_binder(mean.args[1])
    seen, stack = set(), [body]
    while stack:
        part = stack.pop()
        if part is sample:
            return False
        if sample in part.free and part not in seen:
            seen.add(part)
            if found := grouped(part):
                stack.append(found[2])
            else:
                stack.extend([open_binder(part)[1]] if part.op == "lambda" else part.args)
    return True


@lru_cache(maxsize=1 << 14)
def is_linear(root: Term, name: Term) -> bool:
    """Whether an expanded term is a + b·name, by its form."""
    if root is name or name not in root.free:
        return True
    varying = [k for k, arg in enumerate(root.args) if name in arg.free]
    if root.op in ("add", "sub", "neg", "sum", "lambda"):
        is_allowed = True
    elif root.op == "mul":
        is_allowed = len(varying) == 1
    elif root.op == "if" or is_sample_mean(root):
        is_allowed = 0 not in varying
    else:
        is_allowed = root.op in ("div", "apply") and varying == [0]
    return is_allowed and all(is_linear(root.args[k], name) for k in varying)


@lru_cache(maxsize=1 << 16)
def may_be_undefined(root: Term) -> bool:
    """Of an expanded term."""
    if root.op in ("div", "inverse"):
        denominator = root.args[-1]
        if denominator.op == "sum" and denominator.args[0].op == "lambda":  # the size of a sort
            denominator = denominator.args[0].args[0]
        if denominator.op != "number" or not denominator.data:
            return True
    if root.op in ("sqrt", "log", "real_power") or (root.op == "power" and root.data < 0):
        return True
    return root.data is factorial or any(map(may_be_undefined, root.args))
