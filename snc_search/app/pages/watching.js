// The third screen: a search's progress, its map, and its files.
const BUSY_MS = 300, IDLE_MS = 2000;
const TASKS = { Parsing: "Reading the words", Embedding: "Placing the documents", Terms: "Looking for synonyms", Trials: "Trying methods", Report: "Writing the report" };
const FILE_KINDS = { Figures: /\.(svg|pdf|png)$/, Tables: /\.csv$/, "Report and methods": /\.(html|md|bib)$/, "For other programs": /\.(gexf|graphml|json)$/ };
let watched = null;  // { name, version, map, timer }
let explorer = null;

const searchPath = (name) => `searches/${encodeURIComponent(name)}`;
const edit = saying(async (options) => {
  const own = watched;
  await ask(`${searchPath(own.name)}/edits`, options);
  if (own !== watched) return true;
  const settled = [...Object.keys(options.thesaurus ?? {}), ...(options.refuse ?? [])];
  own.map.terms = own.map.terms?.filter((term) => !settled.includes(term.label) && !settled.includes(term.suggested));
  document.activeElement.closest("#panel form")?.reset();
  await refresh();
  return true;
});
const tidying = createTidying(edit, () => watched.map, () => !explorer?.state().view);

function showMap(map) {
  for (const part of ["terms", "warning"]) map[part] ??= watched.map?.[part];  // until the report has new ones
  watched.map = map;
  byId("map-place").hidden = false;
  byId("warning").hidden = !map.warning;
  byId("warning").textContent = map.warning ?? "";
  if (explorer) explorer.update(map.explorer);
  else explorer = createExplorer(byId("explorer"), map.explorer, tidying);
  tidying.update();
}

function stateInWords({ status, error }) {
  const { map } = watched;
  const working = !map ? "Working. A first map comes soon. You can close this tab and come back."
    : map.provisional ? "This map is provisional: a better one will replace it." : `${map.about}.`;
  return {
    working,
    finished: `${map?.about}.`,
    stopped: "Stopped. Nothing finished is lost.",
    elsewhere: "Another program is running this search. Its map comes here when it ends.",
    failed: `${inOurWords(error ?? "")} Carry on to try again, or go to the start for other files or options.`,
  }[status];
}

function showFiles(files = []) {
  const path = `files/${encodeURIComponent(watched.name)}`;
  const links = (pattern) => files.filter((file) => pattern.test(file)).flatMap((file) => [html("a", { href: `${path}/${file}`, download: file }, file), " · "]).slice(0, -1);
  byId("ready").hidden = byId("downloads").hidden = !files.length;
  byId("report").href = `${path}/report.html`;
  byId("zip").href = `${path}.zip`;
  byId("downloads").lastChild.replaceChildren(...Object.entries(FILE_KINDS).map(([kind, pattern]) => html("p", {}, html("b", {}, `${kind}: `), links(pattern))));
}

function showState(state) {
  const bar = ({ task, done, total }) => html("label", {}, `${TASKS[task.split(" ")[0]] ?? "Reading with a language model"} `, html("progress", { value: done, max: total }));
  byId("state").className = state.status === "failed" ? "refused" : "";
  byId("state").textContent = stateInWords(state);
  byId("bars").replaceChildren(...(state.status === "working" ? state.progress.map(bar) : []));
  byId("notes").replaceChildren(...(state.notes ?? []).map((note) => html("p", { className: "note" }, note)));
  byId("cancel").hidden = state.status !== "working" || Boolean(watched.map && !watched.map.provisional);
  byId("resume").hidden = !["stopped", "failed"].includes(state.status);
  showFiles(state.files);
}

// A new map would take away what the user is typing, or the label that they hold.
function isBusy() {
  const field = document.activeElement.closest("#panel :is(input, select)");
  return byId("map").classList.contains("moving") || (field && field.value !== (field.defaultValue ?? ""));
}

async function refresh() {
  const own = watched;
  clearTimeout(own.timer);
  const { map, ...state } = await ask(`${searchPath(own.name)}?seen=${own.version}`);
  if (own !== watched) return;
  if (map && state.version > own.version && !isBusy()) {
    own.version = state.version;
    showMap(map);
  }
  const said = JSON.stringify([state, own.version]);
  if (said !== own.said) showState(state);
  own.said = said;
  clearTimeout(own.timer);
  own.timer = setTimeout(() => refresh().catch((error) => showProblem(error.message)), state.status === "working" ? BUSY_MS : IDLE_MS);
}

function stopWatching() {
  clearTimeout(watched?.timer);
  watched = null;
}

function showSearch(name) {
  watched = { name, version: 0 };
  for (const id of ["map-place", "tidying", "warning"]) byId(id).hidden = true;
  showState({ status: "working", progress: [] });
  return refresh();
}

for (const action of ["cancel", "resume"]) {
  byId(action).onclick = saying(async () => {
    await ask(`${searchPath(watched.name)}/${action}`, {});
    await refresh();
  });
}
