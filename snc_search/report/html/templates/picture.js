// The view on screen as a file, with its legend and caption.
function pictureOf(map, legend, caption) {
  const ROW = 20, LETTER = 7.2;
  const { width: mapWidth, height: mapHeight } = map.getBoundingClientRect();
  const copy = svg("svg", { width: mapWidth, height: mapHeight, viewBox: map.getAttribute("viewBox") }, [...map.cloneNode(true).children]);
  for (const element of copy.querySelectorAll(".dim")) element.setAttribute("opacity", 0.15);
  for (const element of copy.querySelectorAll(".vertex")) element.removeAttribute("tabindex");

  const column = 40 + LETTER * Math.max(...legend.map(([name]) => name.length));
  const width = Math.ceil(Math.max(mapWidth, column));
  const rows = Math.ceil(legend.length / Math.floor(width / column));
  const entries = legend.flatMap(([name, fill], i) => {
    const [x, y] = [16 + column * Math.floor(i / rows), mapHeight + ROW * (1 + (i % rows))];
    return [svg("circle", { cx: x, cy: y - 4, r: 6, fill }), svg("text", { x: x + 12, y }, name)];
  });
  const lines = caption.match(new RegExp(`\\S.{0,${Math.floor(width / LETTER)}}(?=\\s|$)`, "g")) ?? [];
  const notes = lines.map((line, i) => svg("text", { x: 10, y: mapHeight + ROW * (1 + rows + i) }, line));
  const height = Math.ceil(mapHeight + ROW * (1 + rows + lines.length));
  const picture = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("rect", { width, height, fill: "white" }), copy, svg("g", { fill: INK, "font-family": FONT, "font-size": 13 }, entries, notes));
  return new XMLSerializer().serializeToString(picture);
}

const saveSvg = (name, picture) => download(name, "svg", new Blob([picture], { type: "image/svg+xml" }));

async function savePng(name, picture) {
  const SCALE = 300 / 96; // a screen's inch at 300 dpi
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
  await image.decode();
  const canvas = html("canvas", { width: SCALE * image.width, height: SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(name, "png", blob));
}
