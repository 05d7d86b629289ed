"""How operators, names and sorts are spelt and bracketed, in plain text and in LaTeX."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

_LOWER = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Phi Psi Omega"
_GREEK = {
    name: unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}")
    for case, names in (("SMALL", _LOWER), ("CAPITAL", _UPPER))
    for name in names.split()
}
_COMMANDS = {letter: f"\\{name}" for name, letter in _GREEK.items()} | {
    "ε": r"\varepsilon",
    "φ": r"\varphi",
}
_ESCAPES = {
    **{ord(char): f"\\{char}" for char in "#$%&_{}"},
    ord("\\"): r"\textbackslash{}",
    ord("^"): r"\textasciicircum{}",
    ord("~"): r"\textasciitilde{}",
    ord("<"): r"\textless{}",
    ord(">"): r"\textgreater{}",
    ord("|"): r"\textbar{}",
}
_ACCENTS = {"hat": r"\hat{%s}", "bar": r"\bar{%s}", "tilde": r"\tilde{%s}", "star": "{%s^{*}}"}
_FONTS = r"\\(?:left|right|[bB]igg?[lr]?|text|mathrm|operatorname)(?![A-Za-z])|\\[,;! ]"
_INVISIBLE = re.compile(rf"(\\[{{}}])|{_FONTS}|[{{}}\s]")
_DRAWN = re.compile(
    rf"{_FONTS}|\\(?:t?frac|math[a-z]+)"
    r"|([-+=<>]|\\(?:[lgn]eq|in|wedge|vee|mapsto|to|[A-Z][a-z]+arrow|exp|log|max|min|sum)(?![a-z]))"
    r"|(\\[A-Za-z]+|\\.|[^{}\s_^])"
)
_NAME = re.compile(r"([A-Za-zΑ-ω]+)(?:_?([0-9]+)|_([A-Za-z]+))?([′']*)")


def escape_latex(words: str) -> str:
    """Any text, for LaTeX's text mode."""
    return " ".join(words.translate(_ESCAPES).split())


def unescape_latex(source: str) -> str:
    plain = {escaped: chr(code) for code, escaped in _ESCAPES.items()}
    return re.sub("|".join(map(re.escape, plain)), lambda found: plain[found[0]], source)


def as_words(words: str) -> str:
    return rf"\text{{{escape_latex(words)}}}"


def _unmistakable(name: str) -> str:
    """A name such as `a + b` or `2` is quoted, or it would read as a formula."""
    stem = name.rstrip("′'")
    is_word = stem.isidentifier() and unicodedata.normalize("NFKC", stem) == stem
    return name if is_word or "\\" in name else f"“{name}”"


def text_name(name: str) -> str:
    stem = name.rstrip("′")
    return _unmistakable(_GREEK.get(stem, stem) + name[len(stem) :])


def latex_name(name: str) -> str:
    """`alpha`, `x1`, `w_max` and `f_hat′` become mathematics, and any other name stays text."""
    found = _NAME.fullmatch(name)
    if found is None or (found[3] and len(text_name(found[1])) > 1):  # words, as in is_small
        stem = name.rstrip("′")
        words = as_words(_unmistakable(stem)).replace("“", "``").replace("”", "''")
        return words + "'" * (len(name) - len(stem))
    stem, digits, letters, primes = found.groups()
    if letters in _ACCENTS:
        return _ACCENTS[letters] % _latex_word(stem) + "'" * len(primes)
    # Upright, since an italic subscript is an argument: F_f is the member f of the family F.
    below = rf"\mathrm{{{letters}}}" if letters and letters not in _GREEK else digits or letters
    subscript = f"_{{{_latex_word(below) if below in _GREEK else below}}}" if below else ""
    return _latex_word(stem) + subscript + "'" * len(primes)


@lru_cache(maxsize=1 << 14)
def glyphs(source: str) -> str:
    """LaTeX without what draws nothing, so that formulas that look alike are equal."""
    return _INVISIBLE.sub(lambda found: found[1] or "", source)


@lru_cache(maxsize=1 << 14)
def width(source: str) -> int:
    """About how many symbols wide a formula is."""
    return sum(2 if wide else bool(narrow) for wide, narrow in _DRAWN.findall(source))


def _latex_word(word: str) -> str:
    word = text_name(word)
    if len(word) == 1 or word.isdigit():
        return _COMMANDS.get(word, word)
    return rf"\mathrm{{{word}}}" if word.isascii() else rf"\text{{{word}}}"


class Style(NamedTuple):
    forms: Mapping[str, str]  # %-templates
    levels: Mapping[str, tuple[int, ...]]


_FORMS = {
    "add": ("%s + %s", "%s + %s"),
    "sub": ("%s − %s", "%s - %s"),
    "mul": ("%s·%s", r"%s \cdot %s"),
    "juxtapose": ("%s·%s", r"%s \, %s"),
    "div": ("%s/%s", r"\frac{%s}{%s}"),
    "slash": ("%s/%s", "%s/%s"),
    "ratio": ("%s/%s", r"\tfrac{%s}{%s}"),
    "neg": ("−%s", "-%s"),
    "power": ("%s^%s", "{%s}^{%s}"),
    "abs": ("|%s|", r"\left|%s\right|"),
    "sqrt": ("√(%s)", r"\sqrt{%s}"),
    "exp": ("exp(%s)", r"\exp\left(%s\right)"),
    "log": ("log(%s)", r"\log\left(%s\right)"),
    "eq": ("%s = %s", "%s = %s"),
    "ne": ("%s ≠ %s", r"%s \neq %s"),
    "le": ("%s ≤ %s", r"%s \leq %s"),
    "lt": ("%s < %s", "%s < %s"),
    "ge": ("%s ≥ %s", r"%s \geq %s"),
    "gt": ("%s > %s", "%s > %s"),
    "not": ("¬%s", r"\neg %s"),
    "and": ("%s ∧ %s", r"%s \;\wedge\; %s"),
    "or": ("%s ∨ %s", r"%s \;\vee\; %s"),
    "implies": ("%s ⇒ %s", r"%s \;\Rightarrow\; %s"),
    "iff": ("%s ⇔ %s", r"%s \;\Leftrightarrow\; %s"),
    "true": ("true", r"\text{true}"),
    "false": ("false", r"\text{false}"),
    "if": ("if %s then %s else %s", r"\text{if }%s\text{ then }%s\text{ else }%s"),
    "pair": ("(%s, %s)", r"\left(%s, %s\right)"),
    "first": ("%s.first", "{%s}_{[1]}"),
    "second": ("%s.second", "{%s}_{[2]}"),
    "apply": ("%s(%s)", "%s(%s)"),
    "member": ("%s(%s)", "{%s}_{%s}"),
    "lambda": ("%s ↦ %s", r"%s \mapsto %s"),
    "forall": ("∀%s. %s", r"\forall %s:\; %s"),
    "exists": ("∃%s. %s", r"\exists %s:\; %s"),
    "choose": ("some %s with %s", r"\text{some }%s\text{ with }%s"),
    "sum": ("Σ[%s] %s", r"\sum_{%s} %s"),
    "product": ("Π[%s] %s", r"\prod_{%s} %s"),
    "maximum": ("max[%s] %s", r"\max_{%s} %s"),
    "minimum": ("min[%s] %s", r"\min_{%s} %s"),
    "larger": ("max(%s, %s)", r"\max\left(%s, %s\right)"),
    "smaller": ("min(%s, %s)", r"\min\left(%s, %s\right)"),
    "indicator": ("1[%s]", r"\mathbf{1}\left[%s\right]"),
    "E": ("E[%s](%s)", r"\mathbb{E}_{%s}\left[%s\right]"),
    "Pr": ("Pr[%s](%s)", r"\Pr_{%s}\left[%s\right]"),
    "in": ("%s∈%s", r"%s \in %s"),
    "maps": ("%s: %s", "%s : %s"),
    "drawn": ("%s∼%s", r"%s \sim %s"),
    "size": ("|%s|", "|%s|"),
    "defined": ("%s := %s", "%s := %s"),
    "with": ("%s[%s]", r"%s\left[%s\right]"),
    "brackets": ("(%s)", r"\left(%s\right)"),
    "loose": ("#%s", r"\#%s"),
    "omitted": ("…", r"\ldots"),
    "real": ("ℝ", r"\mathbb{R}"),
    "bool": ("Bool", r"\{0, 1\}"),
    "pair sort": ("%s×%s", r"%s \times %s"),
    "function sort": ("%s→%s", r"%s \to %s"),
}

# How tightly a form binds. An OPEN form extends as far to the right as it can.
OPEN, IMPLIES, OR, AND, RELATION, ADD, BIG, MUL, POWER, ATOM = range(10)

# The level of each form, then the least level that each operand may have without brackets.
_LEVELS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(["add", "sub"], (ADD, ADD, BIG)),
    **dict.fromkeys(["eq", "ne", "le", "lt", "ge", "gt"], (RELATION, ADD, ADD)),
    **dict.fromkeys(["abs", "sqrt", "exp", "log", "indicator"], (ATOM, OPEN)),
    **dict.fromkeys(["pair", "larger", "smaller"], (ATOM, OPEN, OPEN)),
    **dict.fromkeys(["first", "second"], (ATOM, ATOM)),
    **dict.fromkeys(["apply", "member"], (ATOM, ATOM, OPEN)),
    **dict.fromkeys(["mul", "juxtapose"], (MUL, MUL, MUL)),
    **dict.fromkeys(["sum", "product", "maximum", "minimum"], (BIG, OPEN, BIG)),
    **dict.fromkeys(["forall", "exists", "choose", "lambda"], (OPEN, OPEN, OPEN)),
    **dict.fromkeys(["E", "Pr"], (ATOM, OPEN, OPEN)),
    **dict.fromkeys(["div", "slash", "ratio"], (MUL, MUL, POWER)),
    "power": (POWER, ATOM, ATOM),
    "neg": (ADD, BIG),
    "not": (RELATION, ATOM),
    "and": (AND, AND, AND),
    "or": (OR, OR, OR),
    "implies": (IMPLIES, OR, OR),
    "iff": (IMPLIES, OR, OR),
    "if": (OPEN, IMPLIES, IMPLIES, OPEN),
}
# LaTeX sets these operands apart by their position.
_LATEX_LEVELS = (
    _LEVELS | {"power": (POWER, ATOM, OPEN)} | dict.fromkeys(["div", "ratio"], (POWER, OPEN, OPEN))
)

TEXT = Style({key: forms[0] for key, forms in _FORMS.items()}, _LEVELS)
LATEX = Style({key: forms[1] for key, forms in _FORMS.items()}, _LATEX_LEVELS)
