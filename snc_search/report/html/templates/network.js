// The phrases and links on the map, and what the pointer and the keys do to them.
const INK = "#1d232a", FAINT = "#8f98a3", FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";
const isTyped = (edge) => edge.relation && edge.relation !== "co-occurrence";

// `onPick(kind, number)` gets a phrase or a link, or nothing for the background.
function createNetwork(map, camera, onPick, onMove) {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const REACH_PIXELS = 7, STEP = 10;
  let drawing, size, places, vertices = [], edges = [], currentKey, hovered, held;

  function draw(next, page, colouring) {
    const hadFocus = map.contains(document.activeElement);
    [drawing, size, held] = [next, next.pages[page], null];
    places = drawing.vertices.map((vertex) => vertex.at[page]);
    edges = drawing.edges.map((edge) => edgeElement(edge, colouring));
    vertices = drawing.vertices.map((vertex, number) => vertexElement(vertex, colouring.colours[number]));
    map.replaceChildren(svg("g", { "stroke-opacity": 0.45 }, edges), svg("g", { fill: INK, "font-family": FONT, "text-anchor": "middle" }, vertices));
    place();
    const current = Math.max(0, drawing.vertices.findIndex((vertex) => vertex.key === currentKey));
    makeCurrent(current);
    if (hadFocus) vertices[current].focus({ preventScroll: true });
  }

  function edgeElement(edge, { colours, colours_links }) {
    const plain = colours_links && colours[edge.source] === colours[edge.target] ? colours[edge.source] : FAINT;
    const look = isTyped(edge) ? { stroke: INK, "stroke-dasharray": "6 3" } : { stroke: plain };
    return svg("line", { class: "edge", "stroke-width": edge.width, ...look });
  }

  function vertexElement({ label, lines, radius, font }, colour) {
    const rows = lines.map((line, i) => svg("tspan", { x: 0, y: radius + font * (1 + 1.15 * i) }, line));
    const parts = [svg("circle", { r: radius, fill: colour, stroke: "white" }), svg("text", { "font-size": font }, rows)];
    return svg("g", { class: "vertex", tabindex: -1, role: "button", "aria-label": label }, parts);
  }

  function place() {
    vertices.forEach((element, number) => element.setAttribute("transform", `translate(${places[number]})`));
    drawing.edges.forEach(({ source, target }, number) => {
      const [[x1, y1], [x2, y2]] = [places[source], places[target]];
      for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) edges[number].setAttribute(name, value);
    });
  }

  // The map is one stop for Tab. The arrow keys go on from there.
  function makeCurrent(number) {
    currentKey = drawing.vertices[number].key;
    vertices.forEach((element, other) => element.setAttribute("tabindex", other === number ? 0 : -1));
  }

  // `lit` has the numbers of `vertices` and `edges`. Without it, all are lit.
  function light(lit, chosen = []) {
    const dim = (elements, numbers) => elements.forEach((element, i) => element.classList.toggle("dim", !!lit && !numbers.has(i)));
    dim(vertices, new Set(lit?.vertices));
    dim(edges, new Set(lit?.edges));
    vertices.forEach((element, number) => element.classList.toggle("chosen", chosen.includes(number)));
    if (chosen.length) makeCurrent(chosen[0]);
  }

  const vertexAt = (event) => vertices.indexOf(event.target.closest(".vertex"));
  const leastOf = (costs, limit) => costs.reduce((best, cost, i) => (cost < (costs[best] ?? limit) ? i : best), -1);

  // Links cross and lie close together, so it is the nearest lit one, not the one drawn last.
  function linkAt(event) {
    const { x, y } = camera.pointAt(event);
    const distances = drawing.edges.map(({ source, target }, number) => {
      if (edges[number].classList.contains("dim")) return Infinity;
      const [[x1, y1], [x2, y2]] = [places[source], places[target]];
      const along = Math.max(0, Math.min(1, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2)));
      return Math.hypot(x - x1 - along * (x2 - x1), y - y1 - along * (y2 - y1));
    });
    return leastOf(distances, REACH_PIXELS / camera.pixelsPerUnit());
  }

  function step(from, [dx, dy]) {
    const costs = places.map(([x, y]) => {
      const [across, down] = [x - places[from][0], y - places[from][1]];
      const ahead = across * dx + down * dy;
      return ahead > 0 ? ahead + 2 * Math.abs(across * dy - down * dx) : Infinity;
    });
    const next = leastOf(costs, Infinity);
    if (next < 0) return;
    makeCurrent(next);
    camera.reveal([places[next]]);
    vertices[next].focus();
  }

  function move(number, point) {
    places[number] = point.map((value, axis) => Math.round(Math.max(0, Math.min(value, size[axis]))));
    place();
  }

  const reportMove = (number) => onMove(drawing.vertices[number].key, ...places[number]);

  map.addEventListener("click", (event) => {
    if (event.detail && camera.hasDragged()) return;
    const [vertex, link] = [vertexAt(event), linkAt(event)];
    if (vertex >= 0) onPick("phrase", vertex);
    else if (link >= 0) onPick("link", link);
    else onPick();
  });

  // Not on the map itself, which Chromium would then make a stop for Tab.
  map.parentElement.addEventListener("focusin", (event) => vertexAt(event) >= 0 && makeCurrent(vertexAt(event)));

  map.addEventListener("keydown", (event) => {
    const [number, arrow] = [vertexAt(event), ARROWS[event.key]];
    if (number < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow && event.shiftKey && onMove) {
      move(number, places[number].map((value, axis) => value + STEP * arrow[axis]));
      reportMove(number);
    } else if (arrow) step(number, arrow);
    else if (event.key === "Enter" || event.key === " ") onPick("phrase", number);
    else return;
    event.preventDefault();
  });

  map.addEventListener("pointermove", (event) => {
    hovered?.classList.remove("hovered");
    hovered = vertexAt(event) < 0 && !event.buttons ? edges[linkAt(event)] : null;
    hovered?.classList.add("hovered");
    map.classList.toggle("over-link", !!hovered);
  });

  if (onMove) {
    map.addEventListener("pointerdown", (event) => {
      const [number, { x, y }] = [vertexAt(event), camera.pointAt(event)];
      held = number < 0 || event.button || !event.isPrimary ? null : { number, offset: [places[number][0] - x, places[number][1] - y] };
      map.classList.toggle("moving", !!held);
    });
    map.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
    addEventListener("pointermove", (event) => {
      if (!held || !camera.hasDragged()) return;
      const { x, y } = camera.pointAt(event);
      move(held.number, [x + held.offset[0], y + held.offset[1]]);
    });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => {
      if (held && camera.hasDragged()) reportMove(held.number);
      held = null;
      map.classList.remove("moving");
    });
  }

  return { draw, light, placeOf: (number) => places[number], elementOf: (number) => vertices[number] };
}
