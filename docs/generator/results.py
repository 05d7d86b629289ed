"""The pages on what is stated: the library, the papers' outlines and their constants."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module

from markup import escaped, formula, page, table

from verified_rates import Claim, Manifest, Term, lookup
from verified_rates.audit.listing import LEMMAS, lemmas
from verified_rates.audit.report.constants import Bracket
from verified_rates.audit.wording import natural_order
from verified_rates.catalogue import Entry
from verified_rates.checking.constants.records import best_refuted
from verified_rates.logic.names import mentions
from verified_rates.logic.statements import page_of
from verified_rates.logic.styles import width
from verified_rates.logic.terms import open_binder, subterms

_EXPECTED = "A status here is the expected one, and the audit fails where it finds another."
_COMPARISONS = ("le", "lt", "ge", "gt")
_WIDEST_BOUND = 80


def _in_order(entries: Sequence[Entry]) -> list[Claim]:
    return sorted((entry.claim for entry in entries), key=lambda claim: natural_order(claim.id))


def _summary(module: str) -> str:
    return escaped(" ".join((import_module(module).__doc__ or "").partition("\n\n")[0].split()))


def library_page(entries: Sequence[Entry]) -> str:
    blocks = [
        'Cite a claim by its id, as in `using=["lib.hoeffding"]`, and give its variables values\n'
        "in `proof.use`. `verified-rates show ID` prints the statement, and\n"
        f"`verified-rates search` looks through all of this page.\n{_EXPECTED}"
    ]
    topics = defaultdict(list)
    for entry in entries:
        if entry.manifest.prefix == "lib":
            topics[entry.module.name.split(".")[2]].append(entry)
    for topic, members in sorted(topics.items()):
        rows = [
            [f"`{c.id}`", c.title, ", ".join(f"`{v.data}`" for v in c.variables), c.expect]
            for c in _in_order(members)
        ]
        blocks += [
            f"## {topic.replace('_', ' ').capitalize()}",
            table(["claim", "what it says", "variables", "status"], rows),
        ]
    blocks += [
        "## Elementary lemmas",
        "Each is a function from terms to a fact, which the kernel derives on the spot, so none\n"
        f"is listed in `using`. Import a topic with `from {LEMMAS} import sums`.",
    ]
    by_topic = defaultdict(list)
    for lemma in lemmas():
        by_topic[lemma.topic].append([f"`{lemma.name}({lemma.parameters})`", lemma.doc])
    for topic, rows in by_topic.items():
        blocks += [f"### {topic}", _summary(f"{LEMMAS}.{topic}"), table(["lemma", "fact"], rows)]
    return page("Index of the library", blocks)


def papers_page(manifests: Sequence[Manifest]) -> str:
    blocks = [f"Every numbered statement and display, in its paper's order.\n{_EXPECTED}"]
    for manifest in manifests:
        rows = [
            [part.name, ", ".join(f"`{i}` ({lookup(i).expect})" for i in part.claims), part.note]
            for part in manifest.outline
        ]
        if rows:
            blocks += [f"## {manifest.name}", *filter(None, [escaped(manifest.citation)])]
            blocks.append(table(["printed", "claims", "note"], rows))
    return page("The papers, statement by statement", blocks)


def constants_page(manifests: Sequence[Manifest], entries: Sequence[Entry]) -> str:
    blocks = [
        "No finite example can contradict a paper's `≲`, so each claim here has a number in its\n"
        "place, which comes from its proof. No number is fitted to tests, and few are sharp.\n"
        "n is the size of each part of the sample, M is the size of the class, and log is the\n"
        "natural logarithm. `verified-rates show ID` prints the whole statement.",
        '"False at" is the closest value that `verified-rates sharpen ID` has refuted, with the\n'
        "other constants as they are, rounded away from the claim's own. The best constant lies\n"
        'between the two. "None above 0" means that it refuted no positive value. The report adds\n'
        "the values that the controls of a run refute.",
    ]
    symbols: dict[str, str] = {}
    for manifest in manifests:
        claims = _in_order([entry for entry in entries if entry.manifest is manifest])
        claims = [c for c in claims if c.source and c.constants and c.expect == "proved"]
        if claims:
            header = ["claim", "what it says", "bound", "constants", "false at"]
            rows = [_constants_row(claim, manifest) for claim in claims]
            blocks += [f"## {manifest.name}", table(header, rows)]
            symbols |= {k: v for claim in claims for k, v in _symbols(claim, manifest)}
    blocks += ["## Symbols", table(["symbol", "meaning"], sorted(symbols.items()))]
    return page("Constants", blocks)


def _symbols(claim: Claim, manifest: Manifest) -> Iterator[tuple[str, str]]:
    page = page_of(claim, manifest.symbols)
    for side in _bounds(claim, manifest).values():
        for definition in mentions(side).definitions:
            if definition.parameters and definition.doc:
                yield formula(page.definition(definition)["head"]["latex"]), definition.doc


def _constants_row(claim: Claim, manifest: Manifest) -> list[str]:
    values = (f"{name} = {value}" for name, value in sorted(claim.constants.items()))
    refuted = (
        f"{name}: {Bracket(claim.id, name, claim.constants[name], each.found).refuted_text}"
        for name, each in sorted(best_refuted(claim).items())
    )
    cells = ["; ".join(_bounds(claim, manifest)), ", ".join(values), ", ".join(refuted)]
    return [f"`{claim.id}`", claim.title, *cells]


def _bounds(claim: Claim, manifest: Manifest) -> dict[str, Term]:
    """The sides of comparisons in which a constant is a factor, and not an argument."""
    page = page_of(claim, manifest.symbols)
    sides = list(_sides(claim.body))
    page.names.meet(*sides)
    found = {page.latex.whole(side): side for side in sides}
    return {formula(latex): side for latex, side in found.items() if width(latex) <= _WIDEST_BOUND}


def _sides(part: Term) -> Iterator[Term]:
    if part.op in _COMPARISONS and any(map(_multiplied, part.args)):
        yield from filter(_multiplied, part.args)
    elif any(map(_multiplied, subterms(part))):
        for inner in [open_binder(part)[1]] if part.op == "lambda" else part.args:
            yield from _sides(inner)


def _multiplied(part: Term) -> bool:
    if part.op == "call":
        return not part.args and part.data.body.op == "number"
    return part.op in ("add", "sub", "mul", "div", "neg", "exp") and any(
        map(_multiplied, part.args)
    )
