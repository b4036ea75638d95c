// Draws the chosen map, and shows the sources of whatever is clicked.
const YEAR_COLOURS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#e8d21d"];
const map = byId("map");
const camera = zoomable(map);
const narrow = matchMedia("(max-width: 600px)");
let view, vertices, edges, years;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS(map.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const byYear = () => byId("colour").value === "year";
const isTyped = (edge) => edge.relation && edge.relation !== "co-occurrence";
const communityOf = (vertex) => view.drawing.communities[vertex.community - 1];

function colourOf(vertex) {
  if (!byYear()) return communityOf(vertex).colour;
  if (vertex.year === null) return "#bbb";
  const place = ((vertex.year - years[0]) / (years[1] - years[0] || 1)) * (YEAR_COLOURS.length - 1);
  const [from, to] = [Math.floor(place), Math.ceil(place)].map((i) => YEAR_COLOURS[i]);
  return `color-mix(in srgb, ${to} ${100 * (place % 1)}%, ${from})`;
}

function draw() {
  view = data.views[byId("view").selectedIndex];
  const drawing = view.drawing;
  const page = narrow.matches ? "tall" : "wide";
  const known = drawing.vertices.map((vertex) => vertex.year).filter(Boolean);
  years = [Math.min(...known), Math.max(...known)];
  byId("colouring").hidden = !known.length;

  edges = drawing.edges.map((edge, number) => {
    const [a, b] = [drawing.vertices[edge.source], drawing.vertices[edge.target]];
    const ends = { x1: a.at[page][0], y1: a.at[page][1], x2: b.at[page][0], y2: b.at[page][1] };
    const plain = a.community === b.community && !byYear() ? colourOf(a) : "#8f98a3";
    const look = isTyped(edge) ? { stroke: "#1d232a", "stroke-dasharray": "6 3" } : { stroke: plain };
    const line = svg("line", { ...ends, ...look, "stroke-width": edge.width });
    return clickable(svg("g", { class: "edge" }, line, svg("line", { ...ends, class: "reach" })), () => showEdge(number));
  });
  vertices = drawing.vertices.map((vertex, number) => {
    const disc = svg("circle", { r: vertex.radius, style: `fill: ${colourOf(vertex)}` });
    const lines = vertex.lines.map((line, i) => svg("tspan", { x: 0, y: vertex.radius + vertex.font * (1 + 1.15 * i) }, line));
    const place = { class: "vertex", transform: `translate(${vertex.at[page]})`, tabindex: 0, role: "button", "aria-label": vertex.label };
    return clickable(svg("g", place, disc, svg("text", { "font-size": vertex.font }, ...lines)), () => showVertex(number));
  });
  map.replaceChildren(...edges, ...vertices);
  map.style.cssText = narrow.matches ? `height: auto; aspect-ratio: ${drawing.pages.tall.join("/")}` : "";
  camera.fit(drawing.pages[page]);
  showOverview();
}

function clickable(element, action) {
  element.onclick = (event) => (event.stopPropagation(), action());
  element.onkeydown = (event) => event.key === "Enter" && action();
  return element;
}

function spotlight(isLit, chosen = null, isLitEdge = (edge) => isLit(edge.source) && isLit(edge.target)) {
  vertices.forEach((element, number) => element.classList.toggle("dim", !isLit(number)));
  edges.forEach((element, number) => element.classList.toggle("dim", !isLitEdge(view.drawing.edges[number])));
  for (const element of [...vertices, ...edges]) element.classList.toggle("chosen", element === chosen);
}

function showOverview() {
  spotlight(() => true);
  fillPanel(
    ...(byYear() ? yearScale(...years, YEAR_COLOURS) : []),
    html("h3", {}, "Communities"),
    ...view.drawing.communities.map((community, i) => communityEntry(byYear() ? { ...community, colour: "#bbb" } : community, () => showCommunity(i))),
    ...relationEntries(),
    html("p", { className: "quiet" }, "Larger phrases occur in more documents. Click a phrase, a link or a community to read its sources."),
  );
}

function relationEntries() {
  const typed = view.drawing.edges.filter(isTyped);
  const entries = [...new Set(typed.map((edge) => edge.relation))].sort().map((relation) => {
    const those = typed.filter((edge) => edge.relation === relation);
    const isEnd = (vertex) => those.some((edge) => edge.source === vertex || edge.target === vertex);
    const onclick = () => spotlight(isEnd, null, (edge) => those.includes(edge));
    return html("button", { className: "entry", onclick }, `${relation} (${those.length})`);
  });
  return entries.length ? [html("h3", {}, "Typed links (dashed)"), ...entries] : [];
}

function showDetails(title, facts, sources, ...more) {
  const back = html("p", {}, html("button", { onclick: showOverview }, "‹ All communities"));
  const summary = [count(sources.total, "document"), ...facts].filter(Boolean).join(" · ");
  fillPanel(back, html("h3", {}, title), html("p", { className: "quiet" }, summary), ...more, ...sourceList(sources));
}

const survival = (kind, number) => view === data.views[0] && `survives ${Math.round(100 * data.survival[kind][number])}% of resamples`;

function showVertex(number) {
  const vertex = view.drawing.vertices[number];
  const touches = (edge) => edge.source === number || edge.target === number;
  const near = new Set([number, ...view.drawing.edges.filter(touches).flatMap((edge) => [edge.source, edge.target])]);
  spotlight((other) => near.has(other), vertices[number], touches);
  const home = communityEntry(communityOf(vertex), () => showCommunity(vertex.community - 1));
  showDetails(vertex.label, [vertex.year && `average year ${vertex.year.toFixed(1)}`], view.vertices[number], home);
}

function showEdge(number) {
  const edge = view.drawing.edges[number];
  const ends = [edge.source, edge.target];
  spotlight((vertex) => ends.includes(vertex), edges[number]);
  const facts = [edge.relation, `weight ${Number(edge.weight.toPrecision(3))}`, survival("edges", number)];
  showDetails(ends.map((end) => view.drawing.vertices[end].label).join(" — "), facts, view.edges[number]);
}

function showCommunity(number) {
  const community = view.drawing.communities[number];
  spotlight((vertex) => view.drawing.vertices[vertex].community === community.number);
  const phrases = html("p", {}, community.phrases.join(" · "));
  showDetails(community.name, [survival("communities", number)], view.communities[number], phrases);
}

function search() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = plain(byId("search").value.trim());
  if (!wanted) return showOverview();
  const found = view.drawing.vertices.flatMap((vertex, number) => (plain(vertex.label).includes(wanted) ? [number] : []));
  spotlight((number) => found.includes(number));
  const entry = (number) => html("button", { className: "entry", onclick: () => showVertex(number) }, view.drawing.vertices[number].label);
  fillPanel(html("h3", {}, `${count(found.length, "phrase")} found`), ...found.map(entry));
}

byId("view").append(...data.views.map(({ name }) => html("option", {}, name)));
byId("view").onchange = byId("colour").onchange = narrow.onchange = draw;
byId("search").oninput = search;
byId("zoom-in").onclick = () => camera.zoom(1.5);
byId("zoom-out").onclick = () => camera.zoom(1 / 1.5);
byId("fit").onclick = () => camera.fit();
map.onclick = showOverview;
draw();
