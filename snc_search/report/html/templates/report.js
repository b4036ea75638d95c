// Joins the explorer to the rest of the report, and to the browser's Back button.
const data = JSON.parse(document.getElementById("data").textContent);
const isFramed = window !== top; // in a notebook or MLflow, whose history is not ours
const explorer = createExplorer(document.getElementById("explorer"), data, { onChange: remember });
const opening = explorer.state();

function markOtherMap() {
  for (const mark of document.querySelectorAll(".of-main")) mark.hidden = explorer.state().view === 0;
}

function remember(state) {
  markOtherMap();
  if (!isFramed && JSON.stringify(state) !== JSON.stringify(history.state ?? opening)) history.pushState(state, "");
}

function recall() {
  explorer.show(history.state ?? opening);
  markOtherMap();
}

function goTo(element) {
  element.scrollIntoView();
  Object.assign(element, { tabIndex: -1 }).focus({ preventScroll: true });
}

if (!isFramed) {
  addEventListener("popstate", recall);
  if (history.state) recall();
}

// Following a link to a section would forget the map's state, and in a frame would leave the page.
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.onclick = (event) => {
    event.preventDefault();
    if (!isFramed) history.pushState(explorer.state(), "", link.hash);
    goTo(document.getElementById(link.getAttribute("href").slice(1)));
  };
}

for (const control of document.querySelectorAll("[data-show]")) {
  control.onclick = () => {
    const { theme, colouring = "theme", period } = JSON.parse(control.dataset.show);
    const view = period ? data.views.findIndex(({ name }) => name === `Period ${period}`) : 0;
    explorer.choose({ view, colouring, selection: theme ? selectionOf(data.views[view].drawing, "theme", theme - 1) : null });
    document.getElementById("fit").click();
    goTo(document.getElementById("explorer"));
  };
}
