"""The report, opened from disk in headless Chromium on a system that has no math font.

`make report-check` measures every page of a full audit's report, which takes minutes.
"""

import dataclasses
import json
import os
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import matplotlib
import pytest
from playwright.sync_api import expect, sync_playwright

from verified_rates import catalogue
from verified_rates.audit.descriptions import describe
from verified_rates.audit.ledger import Scope, build_ledger
from verified_rates.audit.ledger_file import Ledger
from verified_rates.audit.listing import tools
from verified_rates.audit.report import constants, write_report
from verified_rates.audit.report import site as writer
from verified_rates.audit.report.contents import Contents, page_name
from verified_rates.audit.report.graph import condensed, lay_out
from verified_rates.audit.report.instances import laid_out
from verified_rates.audit.report.mathml import mathml
from verified_rates.audit.report.proofs import Proof
from verified_rates.catalogue import Erratum, Manifest, Printed
from verified_rates.catalogue.search import search
from verified_rates.logic.statements import abbreviations, equation
from verified_rates.rates import compute_rates

HOSTILE = "</title><script>document.title='owned'</script>&amp;}\\$%"
CLAIMS = f"""
from verified_rates import *

(x,) = reals("x")
odd = variable({HOSTILE!r}, Real)
linked = define("linked", [x], x**2, latex=r"\\href{{https://example.com}}{{#1}}")
base = Claim("my.base", title="A square beats its root", then=x <= x**2 + constant("C", 1))
wrong = Claim("my.wrong", title="No slack", then=x <= x**2, expect="refuted", repair="my.base")
test_base = verify(base, control=True)
test_wrong = refute(wrong, witness={{x: "1/2"}})
test_odd = verify(
    Claim("../<b>odd", title={HOSTILE!r}, differences=[{HOSTILE!r}], then=odd <= linked(odd) + 2),
    using=[base],
)
wide = variable("w" * 200, Real)
test_wide = check(Claim("my.wide", then=wide <= wide + 1, expect="tested"))
"""
# What is cut off: a formula outside its scrolling box, a box that scrolls, and one with no cue.
MEASURE = """async () => {
  document.querySelectorAll("details").forEach((part) => (part.open = true));
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const boxes = [...document.querySelectorAll(".scroll:not(.graph, .plot, .instance *)")];
  const scrolling = (all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1);
  const hasCue = (box) => getComputedStyle(box, "::before").content.includes("scroll");
  const words = (parts) => parts.map((part) => part.textContent.replace(/\\s+/g, " ").slice(0, 90));
  const page = document.documentElement;
  return {
    outside: page.scrollWidth > page.clientWidth ? ["the page"] : [],
    scrolling: words(scrolling(boxes)),
    uncued: words(scrolling([...document.querySelectorAll(".scroll")]).filter((b) => !hasCue(b))),
  };
}"""

pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "test_claims.py").write_text(CLAIMS)
    subprocess.run([sys.executable, "-m", "pytest", "--audit-html=site"], cwd=folder, check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def theorem(tmp_path_factory):
    """Theorem 2.1 with all that it cites, and three refuted claims."""
    folder = tmp_path_factory.mktemp("theorem")
    ids = ["bz.thm2.1", "bz.eq42", "bz.lem4.5.taylor", "bl.thm2.selection"]
    command = [sys.executable, "-c", "from verified_rates.cli import main; main()", "audit"]
    subprocess.run([*command, *ids, "--html", str(folder)], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def unchecked():
    """A ledger of every installed claim, with no evidence."""
    return build_ledger([], Scope([each.prefix for each in catalogue.manifests()])).to_json()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("Chromium is not on the path")
    fonts = tmp_path_factory.mktemp("fonts")
    text_font = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif-Italic.ttf")
    assert b"MATH" not in text_font.read_bytes()[:400]  # its directory of tables
    shutil.copy(text_font, fonts)
    (fonts / "fonts.conf").write_text(
        f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}/cache</cachedir></fontconfig>"
    )
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts / "fonts.conf")}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, env=environment)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(offline=True, has_touch=True), []
    page.set_default_timeout(300_000)  # so that a busy machine fails no test
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    yield page
    page.close()
    assert [fault for fault in faults if not str(fault).endswith(".otf")] == []  # left too soon


def cut_off(page, files):
    """At 1280 px nothing may scroll, and at 390 px nothing without saying so."""
    faults = []
    for file in files:
        page.goto(file.as_uri())
        for width, kinds in (1280, ["outside", "scrolling"]), (390, ["outside", "uncued"]):
            page.set_viewport_size({"width": width, "height": 800})
            found = page.evaluate(MEASURE)
            faults += [(file.name, width, kind, part) for kind in kinds for part in found[kind]]
    return faults


def test_no_page_or_step_is_cut_off(page, theorem):
    files = [file for file in theorem.glob("*.html") if not file.name.startswith("claim-")]
    files += sorted(theorem.glob("claim-*.html"), key=lambda file: file.stat().st_size)[-4:]
    assert cut_off(page, files) == []


@pytest.mark.skipif("REPORT_SITE" not in os.environ, reason="make report-check runs this")
def test_nothing_in_a_whole_report_is_cut_off(page):
    files = sorted(Path(os.environ["REPORT_SITE"]).resolve().glob("*.html"))
    assert files
    faults = cut_off(page, files)
    assert not faults, "\n".join(map(ascii, faults))


def test_no_installed_statement_or_definition_is_cut_off(page, theorem, unchecked, tmp_path):
    contents = Contents(unchecked)
    entries = {equation(e): e for row in contents.rows.values() for e in row["definitions"]}
    template = writer._environment(contents).from_string(
        """{% extends "base.html" %}{% import "parts.html" as parts %}{% block main %}
        {% for row in rows.values() %}{{ parts.statement(row) }}{% endfor %}
        {{ parts.definitions(entries, "Definitions") }}{% endblock %}"""
    )
    shutil.copytree(writer.STATIC, tmp_path, dirs_exist_ok=True)
    html = template.render(entries=entries.values(), ledger=unchecked, rates=None, constants=[])
    (tmp_path / "all.html").write_text(html, encoding="utf-8")
    assert cut_off(page, [tmp_path / "all.html"]) == []


def test_what_cannot_be_broken_scrolls_and_says_so(page, site):
    found = cut_off(page, [site / "claim-my.wide.html"])
    assert {fault[1:3] for fault in found} == {(1280, "scrolling")}
    expect(page.locator(".statement.overflows")).to_have_count(1)
    others = [file for file in site.glob("*.html") if "wide" not in file.name]
    assert [fault for fault in cut_off(page, others) if fault[1] == 390] == []


def test_a_root_covers_its_fraction_in_the_shipped_font(page, theorem):
    page.goto((theorem / "claim-bz.thm2.1.html").as_uri())
    page.evaluate("document.fonts.ready")
    session = page.context.new_cdp_session(page)
    for domain in ("DOM", "CSS"):
        session.send(f"{domain}.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    node = session.send("DOM.querySelector", {"nodeId": root, "selector": ".statement msqrt mi"})
    (font,) = session.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert (font["isCustomFont"], font["familyName"]) == (True, "Latin Modern Math")
    radical = page.locator(".statement msqrt:has(mfrac)").first
    assert radical.bounding_box()["y"] < radical.locator("mfrac").first.bounding_box()["y"]
    assert "GUST Font License" in (theorem / "latinmodern-math-licence.txt").read_text()


def test_theorem_2_1_can_be_followed_down_to_bernsteins_inequality(page, theorem):
    """By the links in the steps' reasons alone."""
    reached = ["claim-bz.thm2.1.html"]
    for name in reached:
        reasons = re.findall('<p class="reason">.*?</p>', (theorem / name).read_text("utf-8"), re.S)
        links = re.findall('href="(claim-.*?)"', "".join(reasons))
        reached += [link for link in dict.fromkeys(links) if link not in reached]
        if any("lib.bernstein" in link for link in links):
            page.goto((theorem / name).as_uri())
            steps = page.locator("main > .steps > li[id]")
            assert steps.count() == steps.locator("> .step > .reason").count()
            cited = steps.filter(has=page.locator(".reason a[href*='lib.bernstein']")).first
            expect(cited.locator("details .statement")).to_contain_text("exp")
            return
    pytest.fail(f"the steps lead only to {reached}")


def test_a_proof_refers_only_to_earlier_steps_and_defines_what_it_abbreviates(theorem):
    rows = json.loads((theorem / "ledger.json").read_bytes())["claims"]
    for row in rows.values():
        defined = set(abbreviations(*row["given"], row["then"]))
        for line in Proof(row, rows).lines:
            assert set(line.step["where"]) <= defined | set(line.where)
            assert all(premise < (line.number or premise + 1) for premise in line.premises)
            defined |= set() if line.is_folded else set(line.where)


def test_an_erratum_has_its_prose_its_grade_and_a_witness_with_a_key(page, theorem):
    page.goto((theorem / "claim-bz.eq42.html").as_uri())
    page.get_by_role("link", name="Symmetrisation lacks an expectation").click()
    entry = page.locator("article:target")
    for words in ("slip of the pen", "Printed.", "1 − 1/4 = 3/4", "Repair.", "survive? Yes."):
        expect(entry).to_contain_text(words)
    expect(entry.locator(".instance table").first).to_contain_text(
        re.compile(r"\(0, 0\).*3/4", re.S)
    )


def test_a_table_says_which_entry_is_which():
    row = describe(catalogue.lookup("bz.eq42"))
    values = {"mu": ["3/4", 0, "1/4", 0], "F": [[0, 0], [0, 1]], "S": [[1, False]] * 20}
    found = laid_out({"sizes": {}, "values": values}, row)
    assert ("n = |I|", "20") in found.scalars
    assert [(table.arguments, table.rows[-1][1]) for table in found.tables] == [
        (["(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"], ["3/4", "0", "1/4", "0"]),
        (["0", "1"], ["0", "1"]),
        (["0 to 19"], ["(1, 0)"]),
    ]


QUERIES = [
    *("Bartlett-Lugosi", "Eq. (38)", "Prop. 3.10", "symmetrization", "Corollary 1.", "Theorem 1"),
    *("Proposition 3.10", "hoeffding", "HOEFF", "Lemma 4.4", "§4.3", "appendix a", "bz.thm2.1"),
    *("Jensen’s inequalities", "constructor", "ε-net", "sum scaled", "thm 2 step 3", "Σ"),
]


def test_the_search_agrees_with_the_command_lines(page, unchecked, tmp_path):
    contents = Contents(unchecked)
    template = writer._environment(contents).get_template("claims.html")
    shutil.copytree(writer.STATIC, tmp_path, dirs_exist_ok=True)
    html = template.render(ledger=unchecked, rates=None, constants=[])
    (tmp_path / "claims.html").write_text(html, encoding="utf-8")
    documents = [*map(contents.document, contents.rows)]
    documents += [document for document, kind, _ in tools() if kind == "lemma"]
    page.goto((tmp_path / "claims.html").as_uri())
    found = {}
    for query in QUERIES:
        page.get_by_label("Filter claims").fill(query)
        found[query] = page.locator("#results .id").all_text_contents()
        assert found[query] == [document.key for document in search(query, documents)], query
    assert all(found[query] for query in QUERIES[:13])
    assert found["Corollary 1."][0] == "bl.cor1"
    assert "bz.prop3.10.count" in found["Proposition 3.10"]


def test_search_filters_help_and_enter(page, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_label("Search claims").fill("SQUARE beats")
    page.keyboard.press("Enter")
    expect(page.locator("#results .id")).to_have_text(["my.base"])
    page.get_by_label("Filter claims").fill("slack zebra")
    expect(page.locator("#nearest a")).to_have_text(["slack (1)"])
    page.get_by_label("Filter claims").fill("")
    page.get_by_label("refuted").check()
    expect(page.locator("#results .id")).to_have_text(["my.wrong"])
    page.get_by_label("Filter claims").fill("slack")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("False: No slack")
    expect(page.locator("main")).to_contain_text("No proof in this run uses it.")


def test_the_graph_traces_at_a_first_tap_and_opens_at_a_second(page, site):
    page.goto((site / "graph.html").as_uri())
    expect(page.locator(".lead")).to_contain_text("Nothing rests on a refuted claim")
    expect(page.locator("svg a.refuted")).to_have_count(1)
    node = page.locator("svg a[data-key='my.base']")
    node.tap()
    expect(page.locator("svg a.lit")).to_have_count(2)
    node.tap()
    expect(page.locator("h1")).to_have_text("A square beats its root")
    expect(page.locator("h3", has_text="Control")).to_be_visible()


def test_the_graph_has_every_main_result_and_owns_up_to_a_refuted_premise(
    unchecked, site, tmp_path
):
    contents = Contents(unchecked)
    for group in contents.groups:
        assert not group.main or set(group.main) <= contents.graph(group).nodes.keys()
    ledger = json.loads((site / "ledger.json").read_bytes())
    ledger["claims"]["my.base"]["cites"] = ["my.wrong"]
    write_report(ledger, tmp_path)
    html = (tmp_path / "graph.html").read_text(encoding="utf-8")
    assert "which is refuted" in html
    assert "Nothing rests" not in html


def test_a_users_text_stays_text(page, site):
    page.goto((site / page_name("../<b>odd")).as_uri())
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator(".statement mtext").first).to_have_text(HOSTILE)
    expect(page.locator("script")).to_have_count(1)


def test_anyones_paper_gets_a_page_and_errata(page, site, tmp_path, monkeypatch):
    prose = dict.fromkeys(["title", "place", "printed", "witness", "outcome"], HOSTILE)
    erratum = Erratum(**prose, grade="gap", claims=["my.wrong"], repair="`my.base`", survives=False)
    paper = Manifest(
        prefix="my",
        name="Doe <i>",
        claims="verified_rates.errors",
        evidence=[],
        citation=HOSTILE,
        main_results={"my.base": "Theorem A"},
        outline=[
            Printed("(1)", ["my.wrong"]),
            Printed("Theorem A", ["my.base"]),
            Printed("(2)", note=HOSTILE),
        ],
        errata=[erratum],
        glossary={"x": "the step size"},
    )
    monkeypatch.setattr(catalogue, "manifests", lambda: [paper])
    monkeypatch.setattr(catalogue, "manifest_of", lambda key: paper)
    ledger = json.loads((site / "ledger.json").read_bytes()) | {"full": True}
    for key in ("my.base", "my.wrong"):
        ledger["claims"][key]["ours"] = True
    write_report(ledger, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("navigation").get_by_text("Doe <i>").click()
    expect(page.locator(".printed h3")).to_have_text(["(1)", "Theorem A", "(2)"])
    expect(page.locator("main")).to_contain_text(": the step size")
    page.get_by_text("Its errata").click()
    expect(page.locator("article")).to_contain_text(f"survive? No. {HOSTILE}")
    expect(page.locator("script")).to_have_count(1)
    assert broken_links(tmp_path) == set()
    with pytest.raises(ValueError, match="the grade is one of"):
        dataclasses.replace(erratum, grade="blunder")


def broken_links(folder):
    """Of those to a page, and to a place on one."""

    class Links(HTMLParser):
        def handle_starttag(self, tag, attributes):
            for name, value in attributes:
                if name in ("href", "src"):
                    targets.add(file.name + value if value[0] == "#" else value.partition("?")[0])
                elif name == "id":
                    places.add(f"{file.name}#{value}")

    targets, places = set(), {"data:,", *(file.name for file in folder.iterdir())}
    for file in folder.glob("*.html"):
        Links().feed(file.read_text(encoding="utf-8"))
    return targets - places


def test_every_link_stays_inside_the_site(site, theorem):
    assert broken_links(site) == broken_links(theorem) == set()


def test_the_rates_page_and_a_second_run_into_the_same_folder(page, site, tmp_path):
    ledger = json.loads((site / "ledger.json").read_bytes())
    write_report(ledger, tmp_path, compute_rates([32, 64], trials=1))
    assert cut_off(page, [tmp_path / "rates.html"]) == []
    for words in ("one class of two functions", "different risks", "bz.thm2.1", "C = 1"):
        expect(page.locator("main")).to_contain_text(words)
    assert page.locator(".overflows > table").count() == 0  # on a phone
    assert broken_links(tmp_path) == set()
    (tmp_path / "claim-notes.html").write_text("mine")
    del ledger["claims"]["my.wrong"]
    write_report(ledger, tmp_path)
    assert not (tmp_path / "claim-my.wrong.html").exists()
    assert (tmp_path / "claim-notes.html").exists()


def test_a_constant_stands_beside_the_nearest_refuted_value(unchecked, monkeypatch):
    def record(found):
        return {"C": {"found": found, "witness": {"sizes": {}, "values": {}}}}

    control = {"description": "C = 1/5 in place of 8/5", "witness": {}}
    row = unchecked["claims"]["bz.thm2.1"] | {
        "status": "proved",
        "properties": [{"control": control}],
    }
    for digest, expected in (row["digest"], ("0.3333", "4.81")), ("stale", ("0.2", "8")):
        entry = {"digest": digest, "constants": record("333333/1000000")}
        monkeypatch.setattr(constants, "stored", lambda _, entry=entry: {"bz.thm2.1": entry})
        large, small = constants.brackets({"bz.thm2.1": row})
        assert (large.refuted_text, float(large.gap)) == (expected[0], float(expected[1]))
        assert (small.name, small.refuted_text) == ("c", "none found")


@pytest.mark.parametrize(
    ("value", "refuted", "short", "exact"),
    [
        ("8/5", "27627/100000", "0.2762", "0.27627"),
        ("1/64", "16479/400000", "0.04120", "0.0411975"),
        ("7/3", "11/21", "0.5238", "11/21"),
        ("30", "-1/8", "none above 0", "−0.125"),
        ("-1", "-12345", "−12350", "−12345"),
    ],
)
def test_a_refuted_value_is_rounded_away_from_the_claims(value, refuted, short, exact):
    bracket = constants.Bracket("my.claim", "C", Fraction(value), Fraction(refuted))
    assert (bracket.refuted_text, bracket.exactly_refuted) == (short, exact)


def test_what_follows_several_lines_is_set_under_them(page, tmp_path):
    clause = " + ".join("abcdefghijklmnopq") + " > 0"
    formula = mathml(rf"\Pr\left[{clause} \wedge {clause}\right] \leq \delta")
    shutil.copytree(writer.STATIC, tmp_path, dirs_exist_ok=True)
    (tmp_path / "it.html").write_text(f'<link rel="stylesheet" href="report.css">{formula}')
    page.goto((tmp_path / "it.html").as_uri())
    first, last = (part.bounding_box() for part in page.locator(".clause").all())
    assert first["y"] < last["y"] < page.locator("math").last.bounding_box()["y"]


def test_a_ledger_of_the_first_release_is_rendered(tmp_path):
    ledger = Ledger.read(Path(__file__).parent / "data/ledger-0.1.0.json").to_json()
    write_report(ledger, tmp_path)
    assert all((tmp_path / page_name(key)).exists() for key in ledger["claims"])
    assert broken_links(tmp_path) == set()


def test_every_shipped_formula_typesets(unchecked):
    sources = set()
    for row in unchecked["claims"].values():
        formulas = [row["then"], *row["given"]]
        sources |= {*abbreviations(*formulas), *(part["latex"] for part in formulas)}
        sources |= set(map(equation, row["definitions"]))
    assert [source for source in sources if re.search(r"\\|<code>", mathml(source))] == []


def test_the_graph_skips_hidden_claims_and_implied_arrows():
    cites = {"a": [], "hidden": ["a"], "b": ["hidden"], "c": ["a", "b"], "d": ["a"]}
    kept = condensed(cites, ["a", "b", "c", "d"])
    assert kept == {"a": set(), "b": {"a"}, "c": {"b"}, "d": {"a"}}
    layout = lay_out(kept)
    assert all(cited.x + cited.width < user.x for cited, *_, user in layout.edges)
    assert len({(node.x, node.y) for node in layout.nodes.values()}) == 4
