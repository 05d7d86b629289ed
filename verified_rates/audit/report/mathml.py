"""LaTeX as MathML, which browsers typeset with no script and no network.

Browsers do not break a MathML formula across lines. So a long one is cut at its loosest operators
into nested boxes, which wrap like words.
"""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from markupsafe import Markup

from verified_rates.logic.lines import Block, blocks
from verified_rates.logic.styles import unescape_latex, width

_TEXT = re.compile(r"\\text\{((?:\\text[a-z]+\{\}|\\.|[^{}\\])*)\}")
_DEFINED = re.compile(r":=|:\\Leftrightarrow")
# A definition's template may be a user's, so links and styles are dropped.
_ATTRIBUTES = frozenset(
    ["accent", "displaystyle", "form", "linethickness", "lspace", "mathvariant", "maxsize",
     "minsize", "movablelimits", "rspace", "stretchy", "width", "accentunder",
     "columnalign", "largeop", "symmetric"]
)  # fmt: skip
_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")
_SCRIPTED = ("msub", "msup", "msubsup")
_ONE_LINE = 90  # clauses that are wider than this, in symbols, get a line each
_INFIX = frozenset("≔=≠≤≥<>∧∨⇔⇒↦∈∼→×·⋅⊆")


@lru_cache(maxsize=1 << 14)
def mathml(latex: str) -> Markup:
    return Markup(f'<span class="formula">{_flow(blocks(latex))}</span>')


def _flow(block: Block) -> str:
    if not block.parts:
        return _line(block.source)
    if _is_stacked(block):
        return "".join(f'<span class="clause">{_flow(part)}</span>' for part in block.parts)
    # What follows several lines goes under them. Beside the first, it would be read too early.
    return "".join(
        f"<span>{_flow(part)}</span>" + "<br>" * _has_lines(part) for part in block.parts
    ).removesuffix("<br>")


def _is_stacked(block: Block) -> bool:
    return block.are_clauses and width(block.source) > _ONE_LINE


def _has_lines(block: Block) -> bool:
    return _is_stacked(block) or any(map(_has_lines, block.parts))


@lru_cache(maxsize=1 << 16)
def _line(latex: str) -> str:
    words: list[str] = []

    def set_aside(found: re.Match[str]) -> str:  # the converter knows no escapes inside \text
        words.append(_as_set(unescape_latex(found[1])))
        return rf"\text{{W{len(words) - 1}W}}"

    try:
        root = convert_to_element(_DEFINED.sub(_one_sign, _TEXT.sub(set_aside, latex)))
    except Exception:  # its errors share no base class
        return f"<code>{html.escape(latex)}</code>"
    for node in root.iter():
        node.text = html.unescape(node.text or "")
        if node.tag == "mtext":
            node.text = re.sub(r"^W(\d+)W$", lambda found: words[int(found[1])], node.text)
        else:
            _tidy(node)
    for row in list(root.iter("mrow")):
        _group_brackets(row)
    for node in list(root.iter()):
        if node.tag in _SCRIPTED and "minsize" in node[0].attrib:
            # As an operator with scripts, a bracket of a fixed size is set below the line.
            plain = Element("mrow")
            plain[:], node[0] = [node[0], Element("mi")], plain
    return f'<math displaystyle="true">{"".join(map(_serialised, root))}</math>'


def _one_sign(defined: re.Match[str]) -> str:
    """Or a colon and a relation would be spaced as two."""
    return "≔" if defined[0] == ":=" else "≝"


def _as_set(words: str) -> str:
    """As TeX sets text. MathML would drop a space at either end."""
    quoted = re.sub(r"^``(.*)''$", r"“\1”", "–" if words == "--" else words)
    return quoted.replace(" ", "\N{NO-BREAK SPACE}")


def _tidy(node: Element) -> None:
    """Mend where the converter's output differs from what TeX would set."""
    if "minsize" in node.attrib and (code := convert_symbol(node.text or "")):  # as in \bigl\{
        node.text = chr(int(code, 16))
    if node.text == "~":
        node.text = "∼"
    if node.text == "≝":
        node.tag, node.text = "mo", ":⇔"
    elif node.text in (*_INFIX, ";"):
        node.tag = "mo"
        node.set("form", "infix")
    elif node.text in ("|", "/", "∀", "∃", "¬"):
        node.tag = "mo"
        node.attrib |= {"lspace": "0", "rspace": "0"}
    elif node.text == ":":
        node.tag = "mo"
        node.attrib |= {"lspace": "0.1em", "rspace": "0.1em"}
    elif node.tag == "mo" and node.text and node.text[0].isalpha():
        node.attrib |= {"lspace": "0", "rspace": "0.1em"}
    elif node.tag == "msub" and html.unescape(node[0].text or "") in ("∑", "∏", "max", "min"):
        node.tag = "munder"
    elif node.text in ("⊗", "⊕"):  # Firefox takes them for large operators
        node.set("largeop", "false")
    elif node.text == "1" and node.get("mathvariant") == "bold":  # browsers ignore that variant
        node.text = "𝟏"
    if node.text in (*_OPENING, *_CLOSING, "|") and node.get("fence") != "true":
        node.set("stretchy", "true" if "minsize" in node.attrib else "false")


def _bracket(node: Element) -> Element | None:
    """The bracket that this is, or that carries its scripts."""
    base = node[0] if node.tag in _SCRIPTED else node
    is_bracket = base.tag == "mo" and base.text in _OPENING | _CLOSING
    return base if is_bracket and "minsize" not in base.attrib else None


def _is_tall(nodes: Sequence[Element]) -> bool:
    return any(
        node.tag in ("mfrac", "munder")
        or (node.get("displaystyle") != "false" and _is_tall(list(node)))
        for node in nodes
    )


def _group_brackets(row: Element) -> None:
    """A bracket stretches to the row that holds it, so tall contents get a row of their own."""
    done: list[Element] = []
    starts: list[int] = []
    for node in row:
        if node.text == "−" and done and done[-1].text in (*_OPENING, *_INFIX, ","):
            node.set("form", "prefix")
        done.append(node)
        if (bracket := _bracket(node)) is None:
            continue
        if bracket.text in _OPENING:
            starts.append(len(done) - 1)
        elif starts:
            start = starts.pop()
            tall = _is_tall(done[start:])
            for edge in (done[start], bracket):
                edge.set("stretchy", "true" if tall else "false")
            if tall and len(done) - start < len(row):
                group = Element("mrow")
                group[:], done[start:] = done[start:], [group]
    row[:] = done


def _serialised(node: Element) -> str:
    kept = "".join(f' {k}="{html.escape(v)}"' for k, v in node.attrib.items() if k in _ATTRIBUTES)
    inner = html.escape(node.text or "") + "".join(map(_serialised, node))
    return f"<{node.tag}{kept}>{inner}</{node.tag}>"
