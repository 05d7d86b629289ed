"""What the gate found, as text and as JUnit XML."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

from verified_rates.outputs import Output

# XML 1.0 cannot hold these even when escaped, and a terminal would obey some of them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

LONGEST_SNIPPET = 5000
_SUITE = "verified-rates gate"


def _is_our_report(content: bytes) -> bool:
    """Another tool's report is not ours, even if ours was merged into it."""
    try:
        suites = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        return False
    return [suite.get("name") for suite in suites] == [_SUITE]


JUNIT = Output("JUnit report", _is_our_report)


@dataclass(frozen=True)
class Result:
    """The outcome of one check. `snippet` is Python that repeats a failing call."""

    check: str
    passed: bool
    summary: str
    details: tuple[str, ...] = ()
    snippet: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._text(whole=len(self.snippet) <= LONGEST_SNIPPET)

    def _text(self, *, whole: bool) -> str:
        lines = [f"{'PASS' if self.passed else 'FAIL'} {self.check}: {self.summary}"]
        lines += [indent(detail, "  ") for detail in self.details]
        if not whole:
            lines += ["  The code that repeats it is too long to print. --junit writes it."]
        elif self.snippet:
            lines += ["  To reproduce:", "", self.snippet, ""]
        return _printable("\n".join(lines))


@dataclass(frozen=True)
class Report:
    """The outcomes of one run of the gate on the learner of this name."""

    learner: str
    results: tuple[Result, ...]

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results)

    def __bool__(self) -> bool:
        """So that `assert run_gate(...)` can fail."""
        return self.passed

    def __str__(self) -> str:
        return "\n".join(map(str, self.results))

    def write_junit(self, path: str | Path) -> None:
        """Write one test case for each check."""
        failures = sum(not result.passed for result in self.results)
        root = ElementTree.Element("testsuites")
        totals = {"tests": str(len(self.results)), "failures": str(failures), "errors": "0"}
        suite = ElementTree.SubElement(root, "testsuite", totals, name=_SUITE)
        for result in self.results:
            names = {"classname": _printable(self.learner), "name": _printable(result.check)}
            case = ElementTree.SubElement(suite, "testcase", names)
            if result.passed:
                body = ElementTree.SubElement(case, "system-out")
            else:
                body = ElementTree.SubElement(case, "failure", message=_printable(result.summary))
            body.text = result._text(whole=True)
        JUNIT.write(Path(path), ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
