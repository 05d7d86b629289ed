"""The report, opened from disk in headless Chromium."""

import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from playwright.sync_api import expect, sync_playwright

from verified_rates import catalogue
from verified_rates.audit.descriptions import describe
from verified_rates.audit.report import write_report
from verified_rates.audit.report.contents import MAIN_THEOREMS, page_name
from verified_rates.audit.report.graph import condensed, lay_out
from verified_rates.audit.report.mathml import mathml
from verified_rates.rates import compute_rates

HOSTILE = "</title><script>document.title='owned'</script>&amp;}\\$%"
CLAIMS = f"""
from verified_rates import *

(x,) = reals("x")
odd = variable({HOSTILE!r}, Real)
linked = define("linked", [x], x**2, latex=r"\\href{{https://example.com}}{{#1}}")
base = Claim("my.base", title="A square beats its root", then=x <= x**2 + 1)
wrong = Claim("my.wrong", title="No slack", then=x <= x**2, expect="refuted", repair="my.base")
test_base = verify(base, control=True)
test_wrong = refute(wrong, witness={{x: "1/2"}})
test_odd = verify(
    Claim("../<b>odd", title={HOSTILE!r}, differences=[{HOSTILE!r}], then=odd <= linked(odd) + 2),
    using=[base],
)
"""

pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "test_claims.py").write_text(CLAIMS)
    subprocess.run([sys.executable, "-m", "pytest", "--audit-html=site"], cwd=folder, check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    yield page
    page.close()
    assert faults == []


def test_search_and_filters(page, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_label("Search claims").fill("SQUARE root")
    page.keyboard.press("Enter")
    expect(page.locator(".claims li:visible .id")).to_have_text(["my.base"])
    page.get_by_label("Filter claims").fill("")
    page.get_by_label("refuted").check()
    expect(page.locator(".claims li:visible .id")).to_have_text(["my.wrong"])


def test_the_graph_traces_and_clicks_through(page, site):
    page.goto((site / "graph.html").as_uri())
    node = page.locator("svg a", has_text="✓ my.base")
    node.hover()
    expect(page.locator("svg a.lit")).to_have_count(2)
    node.click()
    expect(page.locator("h1")).to_have_text("A square beats its root")
    expect(page.locator("h3", has_text="Control")).to_be_visible()


def test_a_users_text_stays_text(page, site):
    page.goto((site / page_name("../<b>odd")).as_uri())
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator(".statement mtext").first).to_have_text(HOSTILE)
    expect(page.locator("script")).to_have_count(1)


def test_every_page_fits_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    for file in site.glob("*.html"):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, file.name


def broken_links(folder):
    class Links(HTMLParser):
        def handle_starttag(self, tag, attributes):
            targets.update(value for name, value in attributes if name in ("href", "src"))

    targets = set()
    for file in folder.glob("*.html"):
        Links().feed(file.read_text(encoding="utf-8"))
    return {
        link for link in targets - {"data:,"} if not (folder / re.split("[#?]", link)[0]).exists()
    }


def test_every_link_stays_inside_the_site(site):
    assert broken_links(site) == set()


def test_the_rates_page_and_a_second_run_into_the_same_folder(site, tmp_path):
    ledger = json.loads((site / "ledger.json").read_bytes())
    write_report(ledger, tmp_path, compute_rates([32, 64], trials=1))
    assert "bz.thm2.1" in (tmp_path / "rates.html").read_text(encoding="utf-8")
    assert broken_links(tmp_path) == set()
    (tmp_path / "claim-notes.html").write_text("mine")
    del ledger["claims"]["my.wrong"]
    write_report(ledger, tmp_path)
    assert not (tmp_path / "claim-my.wrong.html").exists()
    assert (tmp_path / "claim-notes.html").exists()


def test_every_shipped_formula_typesets():
    sources = set()
    for claim in map(describe, [entry.claim for entry in catalogue.entries()]):
        heads = (entry["head"] for entry in claim["definitions"])
        sources |= {part["latex"] for part in (claim["then"], *claim["given"], *heads)}
    assert [source for source in sources if re.search(r"\\|<code>", mathml(source))] == []


def test_the_main_theorems_exist():
    assert MAIN_THEOREMS.keys() <= {
        claim.id for claim in [entry.claim for entry in catalogue.entries()]
    }


def test_the_graph_skips_hidden_claims_and_implied_arrows():
    cites = {"a": [], "hidden": ["a"], "b": ["hidden"], "c": ["a", "b"], "d": ["a"]}
    kept = condensed(cites, ["a", "b", "c", "d"])
    assert kept == {"a": set(), "b": {"a"}, "c": {"b"}, "d": {"a"}}
    layout = lay_out(kept)
    assert all(cited.x + cited.width < user.x for cited, *_, user in layout.edges)
    assert len({(node.x, node.y) for node in layout.nodes.values()}) == 4
