// The controls that edit a map. `edit(options)` takes those of `tidy`, and `shown()` gives the map as the server sent it.
function createTidying(edit, shown, isOnMainMap) {
  const MOST_SUGGESTIONS = 8;
  const drawing = () => shown().explorer.views[0].drawing;

  function form(label, field, action, toEdit) {
    const onsubmit = (event) => {
      event.preventDefault();
      edit(toEdit(field.value.trim()));
    };
    return html("form", { className: "edit", onsubmit }, html("label", {}, label, field), html("button", {}, action));
  }

  function phraseControls({ label }) {
    const others = drawing().vertices.map((each) => each.label).filter((each) => each !== label).sort((a, b) => a.localeCompare(b));
    const menu = html("select", { required: true }, ["", ...others].map((value) => html("option", { value }, value)));
    return [
      form("Call it", html("input", { defaultValue: label, required: true, pattern: ".*\\S.*" }), "Rename", (name) => ({ thesaurus: { [label]: name } })),
      html("small", {}, "A name that the texts already use merges the two phrases."),
      form("Merge it into", menu, "Merge", (other) => ({ thesaurus: { [label]: other } })),
      button("", () => edit({ thesaurus: { [label]: "" } }), "Drop from the map"),
    ];
  }

  function themeControls({ name, phrases }) {
    return [form("Call it", html("input", { defaultValue: name }), "Rename", (name) => ({ names: { [phrases[0]]: name } }))];
  }

  // Only merges that would change this map.
  function suggestions() {
    const onMap = new Set(drawing().vertices.map((each) => each.label));
    const found = (shown().terms ?? []).filter((term) => term.suggested && (term.on_map || onMap.has(term.suggested)));
    const row = ({ label, suggested, reason }) => html("div", { className: "edit", role: "group", ariaLabel: `${label} into ${suggested}` },
      html("span", {}, `${label} → ${suggested} `, html("small", {}, `(${reason})`)),
      button("", () => edit({ thesaurus: { [label]: suggested } }), "Merge"),
      button("", () => edit({ refuse: [label] }), "Keep apart"));
    return found.length ? [html("h4", {}, `Suggested merges (${found.length})`), ...found.slice(0, MOST_SUGGESTIONS).map(row)] : [];
  }

  byId("add").onsubmit = async (event) => {
    event.preventDefault();
    if (await edit({ add: [byId("add").elements.phrase.value] })) byId("add").reset();
  };
  byId("fewer").onclick = () => edit({ themes: drawing().communities.length - 1 });
  byId("more").onclick = () => edit({ themes: drawing().communities.length + 1 });
  byId("refill").onclick = () => edit({ refill: true });
  byId("undo").onclick = () => edit({ undo: true });

  return {
    extendPanel(selection, element) {
      if (shown().provisional || !isOnMainMap()) return;
      if (!selection) element.append(...suggestions());
      else if (selection.kind === "phrase") element.append(...phraseControls(drawing().vertices[selection.number]));
      else if (selection.kind === "theme") element.append(...themeControls(drawing().communities[selection.number]));
    },
    onMove(key, x, y) {
      const vertex = drawing().vertices.find((each) => each.key === key);
      if (vertex && isOnMainMap() && !shown().provisional) edit({ move: { [vertex.label]: [x, y] } });
    },
    update() {
      const { provisional, edits, revision, terms, unmatched } = shown();
      byId("tidying").hidden = Boolean(provisional);
      byId("undo").disabled = !revision;
      byId("fewer").disabled = drawing().communities.length <= 2;
      byId("more").disabled = drawing().communities.length >= Math.floor(drawing().vertices.length / 2);
      byId("edits").textContent = joined(edits ? `You ${edits}.` : "Click a phrase or a theme to change it.", unmatched?.length > 0 && `No text has: ${unmatched.join("; ")}`);
      if (terms) byId("others").replaceChildren(...terms.filter((term) => !term.on_map).map(({ label }) => html("option", { value: label })));
    },
  };
}
