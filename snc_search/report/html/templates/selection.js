// A selection is { kind, number, keys }: a phrase, link, theme or relation, its place in its list (from 0), and the keys
// of its vertices. The keys find it again on another drawing.
const numbersWhere = (items, holds) => items.flatMap((item, number) => (holds(item, number) ? [number] : []));
const relationsOf = (drawing) => [...new Set(drawing.edges.filter(isTyped).map((edge) => edge.relation))].sort();
const endsOf = (edge) => [edge.source, edge.target];

// Its own vertices, and the vertices and edges that light up with it.
function partsOf(drawing, { kind, number }) {
  if (kind === "theme") {
    const own = numbersWhere(drawing.vertices, (vertex) => vertex.community === number + 1);
    return { own, vertices: own, edges: numbersWhere(drawing.edges, (edge) => endsOf(edge).every((end) => own.includes(end))) };
  }
  const relation = relationsOf(drawing)[number];
  const isLit = {
    phrase: (edge) => endsOf(edge).includes(number),
    link: (_, other) => other === number,
    relation: (edge) => edge.relation === relation,
  };
  const edges = numbersWhere(drawing.edges, isLit[kind]);
  const ends = edges.flatMap((each) => endsOf(drawing.edges[each]));
  const own = kind === "phrase" ? [number] : ends;
  return { own, vertices: [...own, ...ends], edges };
}

function selectionOf(drawing, kind, number) {
  return { kind, number, keys: partsOf(drawing, { kind, number }).own.map((each) => drawing.vertices[each].key) };
}

// Null if it is gone. A theme becomes the one that holds most of its phrases.
function foundAgain(drawing, selection) {
  if (!selection) return null;
  const own = numbersWhere(drawing.vertices, (vertex) => selection.keys.includes(vertex.key));
  const held = drawing.communities.map((theme) => own.filter((each) => drawing.vertices[each].community === theme.number).length);
  const number = {
    phrase: own[0] ?? -1,
    link: drawing.edges.findIndex((edge) => endsOf(edge).every((end) => own.includes(end))),
    theme: own.length ? held.indexOf(Math.max(...held)) : -1,
    relation: selection.number < relationsOf(drawing).length ? selection.number : -1,
  }[selection.kind];
  return number < 0 ? null : selectionOf(drawing, selection.kind, number);
}
