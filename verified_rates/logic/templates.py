"""A definition's `latex` template, in which #1, #2, ... stand for the arguments."""

import re
from functools import lru_cache
from typing import NamedTuple

from verified_rates.logic.styles import ADD, ATOM, MUL, OPEN, POWER, RELATION, glyphs

SLOT = re.compile(r"(?<!\\)#(\d+)")
_RELATION = r"[=<>]|\\(?:in|notin|neq?|leq?|geq?|subseteq|sim|mapsto|leftarrow|to|mid)(?![a-z])"
_LOOSE_BEFORE = re.compile(rf"(?:^|[-+(\[{{,;:]|{_RELATION}|\\text\{{[^{{}}]*\}})$")
_LOOSE_AFTER = re.compile(rf"$|[-+)\]}},;:]|\\\}}|{_RELATION}|\\text")
_BUILT_IN = re.compile(
    r"\\(?:t?frac|sqrt|exp|log|max|min|cdot|neg|wedge|vee|Rightarrow|neq?|leq?|geq?)(?![a-z])"
    r"|[-+/^|()\[\],=<>□\d]"
)


class Slot(NamedTuple):
    level: int  # the least that an argument may have here without brackets
    is_script: bool


@lru_cache(maxsize=1 << 12)
def slot_at(template: str, start: int, end: int) -> Slot:
    before, after = template[:start].rstrip(), template[end:].lstrip()
    groups: list[bool] = []
    for brace in re.finditer(r"\\[{}]|[_^]?\{|\}", before):
        if brace[0] == "}":
            del groups[-1:]
        elif brace[0][0] != "\\":
            groups.append(len(brace[0]) == 2)
    is_script = any(groups) or before.endswith(("_", "^"))
    if before.endswith(tuple("([{,;")) and after.startswith((*")]},;", r"\}")):
        return Slot(OPEN, is_script)
    loose = _LOOSE_BEFORE.search(before) and _LOOSE_AFTER.match(after)
    return Slot(MUL if loose else ATOM, is_script)


@lru_cache(maxsize=1 << 10)
def template_level(template: str) -> int:
    """How tightly a formula binds, judging by what stands outside all its brackets."""
    outside = (
        re.sub(r"\\(left|right)(?![a-z])", "", template).replace(r"\{", "(").replace(r"\}", ")")
    )
    outside = re.sub(r"\\(langle|lfloor|lceil|lVert)", "(", outside)
    outside, removed = re.sub(r"\\(rangle|rfloor|rceil|rVert)", ")", outside), 1
    while removed:
        outside, removed = re.subn(r"[({[][^(){}[\]]*[)}\]]", "@", outside)
    outside = re.sub(r"[_^](\\[A-Za-z]+|#\d+|.)|\s", "", re.sub(r"^(\\?\|)[^|]*\1", "@", outside))
    if re.fullmatch(r"\\[dt]?frac@@|#\d+!", outside):
        return POWER
    if re.fullmatch(r"(\\[A-Za-z]+|#\d+|[A-Za-z]+|@)['@]*", outside):
        return ATOM
    return RELATION if re.search(_RELATION, outside) else ADD


def skeleton(template: str) -> str:
    """What is drawn, with a box for each argument. Templates with one skeleton look alike."""
    return glyphs(SLOT.sub("□", template))


def leading_symbol(template: str) -> str:
    """The R of `R_{#1}(#2)`, in the form that `glyphs` gives, or else nothing."""
    found = re.match(r"\\(?:operatorname|mathrm)\{\w+\}|\\[A-Za-z]+|[A-Za-z]", template)
    return glyphs(found[0]) if found else ""


def looks_built_in(template: str) -> bool:
    """Whether plain arithmetic could be drawn in this way, as `#1 - #2` and `|#1|` could."""
    return not _BUILT_IN.sub("", skeleton(template))
