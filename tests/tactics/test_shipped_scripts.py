"""The shipped proofs use only what a user's proof has."""

import ast
import re
from pathlib import Path

import pytest

PROOFS = Path(__file__).parents[2] / "proofs"
_INSIDES = r"args|op|data|conclusion|kernel|_(?!asdict|replace|_).*"


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = (f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names)
            if any("kernel" in path.split(".") for path in paths):
                yield node.lineno
        elif isinstance(node, ast.Attribute) and re.fullmatch(_INSIDES, node.attr):
            yield node.lineno


def test_no_script_imports_the_kernel_or_reaches_into_a_term():
    files = list(PROOFS.rglob("*.py"))
    found = [f"{path}:{line}" for path in files for line in trespasses(path.read_text("utf-8"))]
    assert files
    assert not found


@pytest.mark.parametrize(
    "line",
    [
        "from verified_rates import kernel",
        "import verified_rates.kernel.rules",
        "from verified_rates.kernel import arithmetic",
        "proof.goal.args[0]",
        "proof._show(goal)",
    ],
)
def test_each_kind_is_noticed(line):
    assert list(trespasses(line)) == [1]
