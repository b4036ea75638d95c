for (const heading of document.querySelectorAll(".snc .sortable th")) {
  heading.tabIndex = 0;
  heading.onkeydown = (event) => event.key === "Enter" && heading.click();
  heading.onclick = () => {
    const rising = heading.ariaSort === "descending";
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = rising ? "ascending" : "descending";
    const body = heading.closest("table").tBodies[0];
    const cell = (row) => row.cells[heading.cellIndex].textContent.trim();
    const order = (a, b) => parseFloat(a) - parseFloat(b) || a.localeCompare(b);
    const emptyLast = (a, b) => !a - !b || (rising ? order(a, b) : order(b, a));
    body.append(...[...body.rows].sort((a, b) => emptyLast(cell(a), cell(b))));
  };
}
