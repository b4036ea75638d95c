// A map with its controls and panel. `root` holds the markup of explorer.html, and `data` comes from `explorer_data`.
//
//   extendPanel(selection, element)  adds to the panel each time it is filled; the selection is null for the overview
//   onMove(key, x, y)                lets phrases be dragged, or moved with Shift and an arrow key, on the wide page
//   onChange(state)                  hears each choice of a map, colouring or selection; `show(state)` returns to it
function createExplorer(root, data, { extendPanel, onMove, onChange } = {}) {
  const part = (id) => root.querySelector(`#${id}`);
  const [map, panel, search] = ["map", "panel", "search"].map(part);
  const narrow = matchMedia("(max-width: 800px)"), phone = matchMedia("(max-width: 600px)");
  const camera = createCamera(map);
  const network = createNetwork(map, camera, pick, onMove);
  let state = { view: 0, colouring: "theme", selection: null };
  let size;

  const view = () => data.views[state.view];
  const query = () => search.value.trim();

  function colouring() {
    const { vertices, communities } = view().drawing;
    return view().overlays?.[state.colouring] ?? {
      colours: vertices.map((vertex) => communities[vertex.community - 1].colour),
      legend: communities.map((theme) => [`${theme.number}. ${themeName(theme)}`, theme.colour]),
      colours_links: true,
    };
  }

  function draw(keepZoom = false) {
    if (!view()) state.view = 0;
    if (!view().overlays?.[state.colouring]) state.colouring = "theme";
    const { drawing } = view();
    const page = phone.matches && !onMove ? "tall" : "wide";
    state.selection = foundAgain(drawing, state.selection);
    network.draw(drawing, page, colouring());
    camera.setPage(drawing.pages[page], keepZoom || String(size) === String(drawing.pages[page]));
    size = drawing.pages[page];
    map.style.setProperty("--shape", size.join("/"));
    drawControls();
    drawPanel();
  }

  function drawControls() {
    const menu = (id, options, value) => {
      part(id).replaceChildren(...options.map(([value, label]) => html("option", { value }, label)));
      part(id).value = value;
      part(id).closest("label").hidden = options.length < 2;
    };
    menu("view", data.views.map(({ name }, number) => [number, name]), state.view);
    menu("colour", ["theme", ...Object.keys(view().overlays ?? {})].map((name) => [name, name]), state.colouring);
    part("other-map").hidden = state.view === 0;
    part("about").textContent = view().about ?? "";
    root.dataset.colouring = state.colouring;
    part("legend").hidden = state.colouring === "theme";
    part("legend").replaceChildren(...colouring().legend.map(([name, colour]) => html("span", {}, dot(colour), name)));
  }

  function drawPanel() {
    const { selection } = state;
    const [contents, extra] = [panelContents(view(), data.papers, pick), html("div", {})];
    const hadFocus = panel.contains(document.activeElement);
    let children;
    if (selection) {
      const parts = partsOf(view().drawing, selection);
      network.light(parts, ["phrase", "link"].includes(selection.kind) ? parts.own : []);
      children = contents.details(selection, extra);
    } else if (query()) {
      const found = phrasesMatching(view(), query());
      network.light({ vertices: found, edges: [] }, found);
      children = contents.matches(found, query());
    } else {
      network.light();
      children = [...contents.overview(), extra];
    }
    root.dataset.showing = selection ? "selection" : query() ? "matches" : "overview";
    panel.replaceChildren(html("div", {}, ...children));
    if (extra.isConnected) extendPanel?.(selection, extra);
    part("status").textContent = panel.querySelector("h3").textContent;
    if (hadFocus && !panel.contains(document.activeElement)) panel.querySelector("h3").focus({ preventScroll: true });
  }

  function pick(kind, number) {
    state.selection = kind ? selectionOf(view().drawing, kind, number) : null;
    search.value = "";
    drawPanel();
    panel.scrollTop = 0;
    onChange?.({ ...state });
    if (!kind) return;
    const { own } = partsOf(view().drawing, state.selection);
    camera.reveal(own.map(network.placeOf));
    // On a narrow screen, the panel now covers the lower half.
    const { top, bottom } = network.elementOf(own[0]).getBoundingClientRect();
    if (narrow.matches && (top < 0 || bottom > innerHeight / 2)) scrollBy(0, top - innerHeight / 4);
  }

  function show(changes) {
    state = { ...state, ...changes };
    draw();
  }

  function choose(changes) {
    show(changes);
    onChange?.({ ...state });
  }

  search.oninput = () => {
    const found = phrasesMatching(view(), query());
    state.selection = null;
    drawPanel();
    panel.scrollTop = 0;
    found.length ? camera.closeUp(found.map(network.placeOf)) : camera.fit();
    if (narrow.matches) search.scrollIntoView();
  };
  search.onkeydown = (event) => {
    const [best] = event.key === "Enter" ? phrasesMatching(view(), query()) : [];
    if (best !== undefined) pick("phrase", best);
  };
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && state.selection && !event.target.matches("input, select, textarea")) pick();
  });
  const picture = () => pictureOf(map, colouring().legend, view().about ?? "");
  part("view").onchange = () => choose({ view: Number(part("view").value) });
  part("colour").onchange = () => choose({ colouring: part("colour").value });
  part("main-map").onclick = () => {
    choose({ view: 0 });
    part("view").focus();
  };
  part("zoom-in").onclick = () => camera.zoom(1.5);
  part("zoom-out").onclick = () => camera.zoom(1 / 1.5);
  part("fit").onclick = camera.fit;
  part("save-svg").onclick = () => saveSvg(`${view().name ?? "map"} view`, picture());
  part("save-png").onclick = () => savePng(`${view().name ?? "map"} view`, picture());
  part("moving-hint").hidden = !onMove;
  phone.onchange = () => draw();
  draw();

  return {
    show, choose, pick,
    state: () => ({ ...state }),
    update(next) {
      data = next;
      draw(true);
    },
  };
}
