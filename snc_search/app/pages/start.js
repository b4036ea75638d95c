// The first screen: new files, and earlier searches.
const upload = saying(async (files) => {
  if (!files.length) return;
  try {
    const batch = await ask("uploads", {});
    for (const [number, file] of files.entries()) {
      byId("sending").textContent = `Copying file ${number + 1} of ${files.length}…`;
      await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Error(`${file.name} cannot be read. If it is a folder, choose the files inside it.`)));
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is past the limit of ${MOST_BYTES / 1e6} MB. Use a sample of it.`);
      await ask(`uploads/${batch}?name=${encodeURIComponent(file.name)}`, file, "PUT");
    }
    location.hash = `#/read/${batch}`;
  } finally {
    byId("sending").textContent = byId("files").value = "";
  }
});

byId("choose").onclick = () => byId("files").click();
byId("files").onchange = () => upload([...byId("files").files]);
// Anywhere, or a near miss would leave the app for the file.
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop").classList.add("over");
});
addEventListener("dragleave", () => byId("drop").classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("drop").classList.remove("over");
  upload([...event.dataTransfer.files]);
});

async function showStart() {
  const searches = (await ask("searches")).reverse();
  const row = ({ name, documents, state }) => html("tr", {},
    html("td", {}, html("input", { type: "checkbox", value: name, ariaLabel: `Choose ${name}` })),
    html("td", {}, html("a", { href: `#/search/${encodeURIComponent(name)}` }, name)),
    html("td", { className: "number" }, documents.toLocaleString("en")),
    html("td", {}, state));
  byId("earlier").hidden = !searches.length;
  byId("earlier").querySelector("tbody").replaceChildren(...searches.map(row));
  byId("opened").replaceChildren();
}

function opening(path, what) {
  return saying(async () => {
    const boxes = [...byId("earlier").querySelectorAll("input")];
    const ticked = boxes.filter((box) => box.checked);
    const names = (ticked.length || path === "comparison" ? ticked : boxes).map((box) => box.value);
    byId("opened").textContent = `Preparing ${what}…`;
    const href = await ask(path, { names }).finally(() => byId("opened").replaceChildren());
    // The link stays, since a browser may refuse to open a tab so long after the click.
    byId("opened").append(html("a", { href, target: "_blank" }, `Open ${what}`));
    open(href, "_blank", "noopener");
  });
}
byId("compare").onclick = opening("comparison", "the comparison");
byId("mlflow").onclick = opening("mlflow", "MLflow");
