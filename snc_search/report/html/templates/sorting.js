// A heading's button sorts its table. The click is taken on the whole cell, which is easier to hit.
for (const heading of document.querySelectorAll(".snc .sortable thead th:not(:has(button))")) {
  const control = Object.assign(document.createElement("button"), { type: "button" });
  control.append(...heading.childNodes);
  heading.append(control);
  heading.onclick = () => {
    const rising = heading.ariaSort === "descending";
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = rising ? "ascending" : "descending";
    const body = heading.closest("table").tBodies[0];
    const cell = (row) => row.cells[heading.cellIndex].textContent.trim();
    const number = (text) => parseFloat(text.replace(/^< /, "").replaceAll(",", ""));
    const order = (a, b) => number(a) - number(b) || a.localeCompare(b);
    const emptyLast = (a, b) => !a - !b || (rising ? order(a, b) : order(b, a));
    body.append(...[...body.rows].sort((a, b) => emptyLast(cell(a), cell(b))));
  };
}
