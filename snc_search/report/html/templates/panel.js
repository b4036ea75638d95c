// What the panel beside the map says. `pick(kind, number)` selects a part of the map, and `pick()` nothing.
const themeName = (theme) => theme.name + (theme.mark ?? "");

function panelContents(view, papers, pick) {
  const { vertices, edges, communities } = view.drawing;
  const title = (text) => html("h3", { tabIndex: -1 }, text);
  const quiet = (text) => text && html("p", { className: "quiet" }, text);
  const chips = (heading, items) => items.length > 0 && [html("h4", {}, heading), html("div", { className: "chips" }, items)];
  const entry = (onclick, colour, name, facts) => button("entry", onclick, colour && dot(colour), html("span", {}, name, html("small", {}, facts)));
  const phraseChip = (number) => button("", () => pick("phrase", number), vertices[number].label);
  const linkName = (number) => endsOf(edges[number]).map((end) => vertices[end].label).join(" — ");

  function facts(kind, number) {
    const total = view.sources?.[kind]?.[number].total ?? (kind === "phrase" ? vertices[number].documents : null);
    return [total !== null && count(total, "document"), ...(view.facts?.[kind]?.[number] ?? [])];
  }

  function themeEntry(theme) {
    const number = theme.number - 1;
    const about = joined(facts("theme", number)) || count(theme.phrases.length, "phrase");
    return entry(() => pick("theme", number), theme.colour, `${theme.number}. ${themeName(theme)}`, about);
  }

  function overview() {
    const relations = relationsOf(view.drawing).map((relation, number) =>
      button("", () => pick("relation", number), `${relation}: ${count(edges.filter((edge) => edge.relation === relation).length, "link")}`));
    return [title(count(communities.length, "theme")), communities.map(themeEntry), chips("Typed links (dashed)", relations)];
  }

  function matches(numbers, query) {
    const found = (number) => entry(() => pick("phrase", number), communities[vertices[number].community - 1].colour, vertices[number].label, joined(facts("phrase", number)));
    return [title(`${count(numbers.length, "phrase")} found`), numbers.map(found), !numbers.length && quiet(`Nothing on this map matches “${query}”.`)];
  }

  // Each gives a name, more facts, and what follows them.
  const kinds = {
    phrase(number, parts) {
      const vertex = vertices[number];
      const others = wordingsOf(view, number).filter((each) => each.toLowerCase() !== vertex.label.toLowerCase());
      const link = (each) => {
        const chip = button("link", () => pick("link", each), vertices[endsOf(edges[each]).find((end) => end !== number)].label);
        return Object.assign(chip, { ariaLabel: `Link: ${linkName(each)}` });
      };
      const strongestFirst = [...parts.edges].sort((a, b) => edges[b].weight - edges[a].weight);
      const rest = [quiet(others.length > 0 && `Also written: ${others.slice(0, 8).join(", ")}`), themeEntry(communities[vertex.community - 1])];
      return [vertex.label, [vertex.year && `mean year ${vertex.year.toFixed(1)}`], [...rest, chips("Its links", strongestFirst.map(link))]];
    },
    link: (number, parts) => [linkName(number), [edges[number].relation, `weight ${Number(edges[number].weight.toPrecision(3))}`], [chips("Its phrases", parts.own.map(phraseChip))]],
    theme: (number, parts) => [themeName(communities[number]), [], [chips(count(parts.own.length, "phrase"), parts.own.map(phraseChip))]],
    relation: (number, parts) => [relationsOf(view.drawing)[number], [], [chips("Its links", parts.edges.map((each) => button("link", () => pick("link", each), linkName(each))))]],
  };

  // `extra` is the place for a host page's own controls.
  function details({ kind, number }, extra) {
    const parts = partsOf(view.drawing, { kind, number });
    const [name, more, rest] = kinds[kind](number, parts);
    const sources = view.sources?.[kind]?.[number];
    const marks = kind === "theme" ? [] : parts.own.flatMap((each) => wordingsOf(view, each));
    const documents = sources?.total > 0 && [html("h4", {}, "Documents"), paperList(name, sources, papers, { marks })];
    return [button("back", () => pick(), "‹ All themes"), title(name), quiet(joined(facts(kind, number), more)), extra, ...rest, documents];
  }

  return { overview, matches, details };
}
