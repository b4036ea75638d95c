// A list of documents, which can be sorted, and saved for a spreadsheet or a reference manager.
const MOST_AUTHORS = 3;
const ORDERS = { "Best fit": null, "Most cited": "citations", Newest: "year" };

// `sources` has the `total`, the `rows` of `papers` that the page holds, and perhaps `quotes` by row.
function paperList(name, sources, papers, { first = 300, marks = [], extend = () => null } = {}) {
  const list = html("div", {});
  const end = html("div", { tabIndex: -1 });
  let rows = sources.rows;
  let shown = first;

  const article = (row) => paperArticle(papers[row], marks, sources.quotes?.[row] ?? [], extend(row));
  const draw = () => list.replaceChildren(...rows.slice(0, shown).map(article));
  const more = button("more", () => {
    shown = rows.length;
    draw();
    more.remove();
    Object.assign(list.children[first], { tabIndex: -1 }).focus();
  }, `Show all ${rows.length.toLocaleString("en")}`);

  const orders = Object.entries(ORDERS).filter(([, field]) => !field || rows.some((row) => papers[row][field]));
  const order = html("select", { ariaLabel: `Order of the documents of ${name}` }, orders.map(([label]) => html("option", {}, label)));
  order.onchange = () => {
    const value = (row) => papers[row][ORDERS[order.value]] ?? 0;
    rows = [...sources.rows].sort((a, b) => value(b) - value(a));
    draw();
  };

  const saver = (extension, text) => {
    const save = () => download(name, extension, new Blob([text(rows.map((row) => papers[row]))]));
    return button("", save, `Save ${extension.toUpperCase()}`);
  };
  const tools = [orders.length > 1 && order, saver("csv", csvOf), saver("ris", risOf), button("skip", () => end.focus(), "Skip the list")];
  const cut = `The corpus is too large for one page: ${rows.length.toLocaleString("en")} of these ${count(sources.total, "document")} are listed and saved here.`;
  draw();
  return html("div", { className: "papers" },
    rows.length < sources.total && html("p", { className: "note" }, cut),
    rows.length > 0 && html("div", { className: "tools" }, tools),
    list, rows.length > first && more, end);
}

function paperArticle(paper, marks, quotes, extra) {
  const authors = paper.authors ?? [];
  const names = authors.slice(0, MOST_AUTHORS).join("; ") + (authors.length > MOST_AUTHORS ? " et al." : "");
  const facts = joined(names, paper.year, paper.source, paper.citations >= 0 && count(paper.citations, "citation"), !names && paper.id);
  return html("article", {},
    html("div", { className: "title" }, retraction(paper), highlighted(paper.title ?? "", marks)),
    html("small", {}, facts, paper.doi && [facts && " · ", doiLink(paper.doi)]),
    quotes.map((quote) => html("p", { className: "quote" }, highlighted(quote.text, quote.marks))),
    extra);
}

const retraction = (paper) => paper.retracted && html("strong", { className: "retracted" }, "Retracted");

function doiLink(doi) {
  const href = `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;
  return html("a", { href, target: "_blank", rel: "noreferrer" }, `doi:${doi}`);
}

function highlighted(text, marks) {
  if (!marks.length) return [text];
  const longestFirst = [...marks].sort((a, b) => b.length - a.length);
  const any = longestFirst.map((mark) => mark.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|");
  const parts = text.split(new RegExp(`(?<![a-z])(${any})(?![a-z])`, "i"));
  return parts.map((part, i) => (i % 2 ? html("mark", {}, part) : part));
}

// As in the result files: text that a spreadsheet would run gets a leading quote, and Excel its byte-order mark.
function csvOf(papers) {
  const columns = ["id", "title", "authors", "year", "source", "doi", "citations", "retracted"];
  const cell = (value) => `"${[value].flat().join("; ").replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const rows = [columns, ...papers.map((paper) => columns.map((column) => paper[column]))];
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}

// A value stays on one line, so that no text can begin another field.
function risOf(papers) {
  const fields = (paper) => [
    ["TY", paper.source ? "JOUR" : "GEN"],
    ["TI", paper.title],
    ...(paper.authors ?? []).map((author) => ["AU", author]),
    ["PY", paper.year],
    ["T2", paper.source],
    ["DO", paper.doi],
    ["AN", paper.id],
    ["N1", paper.retracted && "Retracted"],
  ];
  const line = ([tag, value]) => (value ? `${tag}  - ${String(value).replace(/\s+/g, " ")}\r\n` : "");
  return papers.map((paper) => `${fields(paper).map(line).join("")}ER  - \r\n\r\n`).join("");
}
