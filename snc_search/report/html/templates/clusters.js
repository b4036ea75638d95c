// Lists each cluster's documents, each with its nearest neighbours.
const { papers, clusters, nearest } = JSON.parse(document.getElementById("data").textContent);
const homes = new Map(clusters.flatMap(({ rows }, number) => rows.map((row) => [row, number + 1])));

function neighbours(row) {
  const [others, closeness] = nearest[row];
  const items = others.map((other, i) => papers[other] &&
    html("li", {}, retraction(papers[other]), papers[other].title, " ", html("small", {}, joined(`cluster ${homes.get(other)}`, `relatedness ${closeness[i].toFixed(2)}`))));
  return items.some(Boolean) && html("details", {}, html("summary", {}, "Nearest documents"), html("ol", {}, items));
}

document.querySelectorAll(".cluster").forEach((section, number) => {
  section.append(paperList(`cluster ${number + 1}`, clusters[number], papers, { first: 5, extend: neighbours }));
});
