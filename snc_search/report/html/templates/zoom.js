// Zooming and panning, by moving the map's view box.
function zoomable(svg) {
  let page, box, grip, dragged;

  function show(next) {
    box = next;
    svg.setAttribute("viewBox", box.join(" "));
    svg.classList.toggle("zoomed", box[2] < page[0]);
  }

  function pointAt(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  }

  function zoom(factor, { x, y } = { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2 }) {
    const width = Math.max(150, box[2] / factor);
    const scale = width / box[2];
    show(width >= page[0] ? [0, 0, ...page] : [x - (x - box[0]) * scale, y - (y - box[1]) * scale, width, box[3] * scale]);
  }

  svg.onwheel = (event) => {
    if (event.deltaY > 0 && box[2] >= page[0]) return; // fully out, so the page scrolls
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 500), pointAt(event));
  };
  svg.onpointerdown = (event) => ([grip, dragged] = [pointAt(event), 0]);
  svg.onpointermove = (event) => {
    if (!event.buttons || !grip) return;
    const { x, y } = pointAt(event);
    dragged += Math.hypot(x - grip.x, y - grip.y);
    show([box[0] + grip.x - x, box[1] + grip.y - y, box[2], box[3]]);
  };
  svg.addEventListener("click", (event) => {
    if (dragged > 6) event.stopPropagation(); // the end of a drag is not a click
    dragged = 0;
  }, true);

  return { zoom, fit: (size = page) => show([0, 0, ...(page = size)]) };
}
