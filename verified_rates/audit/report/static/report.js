// Written by verified-rates. Search, tracing in the graphs, and the cue on whatever scrolls.
// The pages are whole without any of them.

// The terms of a query, as `catalogue/search.py` finds them. A test holds that the two agree.
function termsOf(text, rules) {
  const kindOf = (word) => (Object.hasOwn(rules.kinds, word) ? rules.kinds[word] : undefined);
  const plain = text
    .toUpperCase()
    .toLowerCase()
    .replaceAll("ς", "σ")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("§", " section ")
    .replace(/\((\d+)\)/g, " equation $1 ");
  const found = [];
  for (let word of plain.match(/(?<!\p{L})[a-z]\.\d+(?:\.\d+)*|\d+(?:\.\d+)*|\p{L}+/gu) ?? []) {
    const kind = kindOf(found.at(-1));
    if (kind && (/\d/.test(word) || (kind === "appendix" && word.length === 1))) {
      found.pop();
      if (kindOf(found.at(-1)) === kind) found.pop();
      word = `${kind} ${word}`;
    }
    found.push(word);
  }
  const stem = (word) =>
    word
      .replace(/(?<=[iy])z/g, "s")
      .replace(/(?<=..)ies$/, "y")
      .replace(/(?<=...)(?<![siu])s$/, "");
  return found
    .filter((word) => !rules.stopWords.includes(word))
    .map((word) => (word.includes(" ") ? word : stem(word)));
}

function scoreOf(term, weights, rules) {
  if (weights.has(term)) return 2 * weights.get(term);
  if (!/^\p{L}+$/u.test(term) || term.length < rules.shortestPrefix) return 0;
  return Math.max(0, ...[...weights].filter(([word]) => word.startsWith(term)).map(([, w]) => w));
}

function search(query, entries, rules) {
  const terms = termsOf(query, rules);
  const ranked = entries.map((entry) => {
    const scores = terms.map((term) => scoreOf(term, entry.weights, rules));
    const score = scores.every(Boolean) ? scores.reduce((a, b) => a + b, 0) : 0;
    return { entry, score, exact: entry.key.toLowerCase() === query.trim().toLowerCase() };
  });
  return ranked
    .filter(({ score, exact }) => score || exact)
    .sort(
      (a, b) =>
        b.exact - a.exact ||
        b.score - a.score ||
        a.entry.standing - b.entry.standing ||
        a.entry.key.length - b.entry.key.length ||
        (a.entry.key < b.entry.key ? -1 : 1),
    )
    .map(({ entry }) => entry);
}

function filterClaims(form) {
  const rules = JSON.parse(form.dataset.rules);
  const list = document.querySelector("#results");
  const entries = [...list.children].map((row) => ({
    row,
    key: row.dataset.key,
    standing: Number(row.dataset.standing),
    weights: new Map(Object.entries(JSON.parse(row.dataset.weights))),
  }));
  const claims = entries.filter(({ row }) => !("lemma" in row.dataset));

  function offerEachWord(query) {
    const links = termsOf(query, rules).flatMap((term) => {
      const count = search(term, entries, rules).length;
      const link = document.createElement("a");
      link.href = `?${new URLSearchParams({ q: term })}`;
      link.textContent = `${term} (${count})`;
      return count ? [" ", link] : [];
    });
    const lead = links.length ? ["On its own:"] : [];
    document.querySelector("#nearest").replaceChildren(...lead, ...links);
  }

  function apply() {
    const chosen = new FormData(form);
    const query = chosen.get("q");
    const statuses = chosen.getAll("status");
    const rows = (query.trim() ? search(query, entries, rules) : claims)
      .map(({ row }) => row)
      .filter((row) => statuses.length === 0 || statuses.includes(row.dataset.status))
      .filter((row) => !(chosen.has("printed") && "supporting" in row.dataset));
    for (const row of rows) row.hidden = false;
    list.replaceChildren(...rows);
    const hint = query.trim() && rows.length ? ", best first. Enter opens the first." : "";
    form.querySelector("output").value = `${rows.length} found${hint}`;
    document.querySelector("#no-match").hidden = rows.length > 0;
    if (rows.length === 0) offerEachWord(query);
    return chosen;
  }

  const wanted = new URLSearchParams(location.search);
  form.elements.q.value = wanted.get("q") ?? "";
  for (const box of form.querySelectorAll("[type=checkbox]")) {
    box.checked = wanted.getAll(box.name).includes(box.value);
  }
  form.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams(apply())}`);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.elements.q.value.trim()) list.querySelector("a")?.click();
  });
  apply();
}

function traceCitations(svg) {
  const edges = [...svg.querySelectorAll("path")];
  const nodes = [...svg.querySelectorAll("a")];
  let tapped;
  let pointer;

  function reach(start, from, to) {
    const reached = new Set([start]);
    for (const key of reached) {
      for (const edge of edges.filter((edge) => edge.dataset[from] === key)) {
        edge.classList.add("lit");
        reached.add(edge.dataset[to]);
      }
    }
    return reached;
  }

  function trace(key) {
    for (const part of [...edges, ...nodes]) part.classList.remove("lit");
    svg.classList.toggle("tracing", key !== undefined);
    const lit = new Set([...reach(key, "from", "to"), ...reach(key, "to", "from")]);
    for (const node of nodes) node.classList.toggle("lit", lit.has(node.dataset.key));
  }

  for (const node of nodes) {
    for (const name of ["mouseenter", "focus"]) {
      node.addEventListener(name, () => trace(node.dataset.key));
    }
    for (const name of ["mouseleave", "blur"]) node.addEventListener(name, () => trace(tapped));
  }
  svg.addEventListener("pointerdown", (event) => (pointer = event.pointerType));
  // A finger cannot hover, so its first tap traces and only its second leaves the page.
  svg.addEventListener("click", (event) => {
    const key = event.target.closest("a")?.dataset.key;
    if (pointer !== "touch" || event.detail === 0 || key === tapped) return;
    event.preventDefault();
    trace((tapped = key));
  });
}

// A box is measured again when it is unfolded or resized, and when the math font has loaded.
function cueWhatScrolls(boxes) {
  const measure = (box) => {
    const scrolls = box.scrollWidth > box.clientWidth + 1;
    box.classList.toggle("overflows", scrolls);
    if (scrolls) box.tabIndex = 0;
  };
  const observer = new ResizeObserver((changes) =>
    requestAnimationFrame(() => changes.forEach(({ target }) => measure(target))),
  );
  boxes.forEach((box) => observer.observe(box));
  document.fonts.addEventListener("loadingdone", () => boxes.forEach(measure));
}

document.querySelectorAll("#filters").forEach(filterClaims);
document.querySelectorAll(".graph svg").forEach(traceCitations);
cueWhatScrolls(document.querySelectorAll(".scroll"));
