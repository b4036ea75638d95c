// The second screen: how the files were read, and the search's options.
const GROUPINGS = { file: "each file", source: "each journal", type: "each document type" };

function optionsIn(part) {
  const filled = [...part.querySelectorAll("[name]")].filter((field) => field.value.trim());
  return Object.fromEntries(filled.map((field) => [field.name, field.value.trim()]));
}

function fillMenus({ headers = [], columns = {} }) {
  for (const menu of byId("options").querySelectorAll(".column")) {
    const role = menu.name === "groups" ? "label" : menu.name;
    const found = [...new Set(Object.values(columns).flatMap((roles) => roles[role] ?? []))].join(", ");
    const option = (value, label) => html("option", { value, selected: value === menu.value }, label);
    const others = Object.entries(menu.name === "groups" ? GROUPINGS : {}).filter(([name]) => !headers.includes(name));
    const usual = menu.value ? "as found" : found ? `${found} (as found)` : "none found";
    menu.replaceChildren(option("", usual), ...others.map((each) => option(...each)), ...headers.map((name) => option(name, name)));
  }
}

function showSamples({ samples = [] }) {
  const sample = ({ text, year, keyphrases }) => html("article", {},
    html("p", {}, text + (text.length === 300 ? "…" : "")),
    html("p", { className: "quiet" }, joined(year, keyphrases.length > 0 && `Keywords: ${keyphrases.join("; ")}`)));
  byId("samples").replaceChildren(...(samples.length ? [html("h2", {}, "The first documents"), ...samples.map(sample)] : []));
}

function showReading(batch) {
  let latest = 0;
  async function read() {
    const turn = ++latest;
    byId("understood").replaceChildren(html("p", {}, "Reading…"));
    const found = await ask(`uploads/${batch}/reading`, optionsIn(byId("how-read")));
    if (turn !== latest) return;
    const lines = found.error ? [found.error] : found.lines;
    byId("understood").replaceChildren(...lines.map((line) => html("p", { className: found.error ? "refused" : "" }, inOurWords(line))));
    byId("begin").disabled = Boolean(found.error);
    fillMenus(found);
    showSamples(found);
  }

  byId("options").reset();
  fillMenus({});
  showSamples({});
  byId("how-read").onchange = saying(read);
  byId("options").onsubmit = saying(async (event) => {
    event.preventDefault();
    byId("begin").disabled = true;
    const name = await ask(`uploads/${batch}/search`, optionsIn(byId("options"))).finally(() => (byId("begin").disabled = false));
    location.hash = `#/search/${encodeURIComponent(name)}`;
  });
  return read();
}
