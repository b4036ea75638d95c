// Zooming and panning, by moving the map's view box. The wheel alone scrolls the page.
function createCamera(map) {
  const LEAST_WIDTH = 150, MARGIN = 90, DRAG_PIXELS = 5;
  const pointers = new Map();
  let page = [1, 1], box = { x: 0, y: 0, width: 1, height: 1 }, travelled = 0;

  const between = (low, value, high) => Math.max(low, Math.min(value, high));
  const centre = () => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  const pixelsPerUnit = () => map.getScreenCTM().a;
  const pointAt = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());

  function show(x, y, width) {
    width = Math.min(width, page[0]);
    const height = (width / page[0]) * page[1];
    box = { x: between(0, x, page[0] - width), y: between(0, y, page[1] - height), width, height };
    map.setAttribute("viewBox", [box.x, box.y, width, height].join(" "));
    map.classList.toggle("zoomed", width < page[0]);
  }

  const fit = () => show(0, 0, page[0]);

  function setPage(size, keepZoom) {
    const stays = keepZoom && box.width < page[0];
    page = size;
    stays ? show(box.x, box.y, box.width) : fit();
  }

  function zoom(factor, { x, y } = centre()) {
    const scale = Math.max(LEAST_WIDTH, box.width / factor) / box.width;
    show(x - (x - box.x) * scale, y - (y - box.y) * scale, box.width * scale);
  }

  // Centres these points, zooming out from `width` as far as they need.
  function frame(points, width) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const aspect = page[0] / page[1];
    width = Math.max(width, right - left + 2 * MARGIN, (bottom - top + 2 * MARGIN) * aspect);
    show((left + right - width) / 2, (top + bottom - width / aspect) / 2, width);
  }

  function reveal(points) {
    const isShown = ([x, y]) => box.x <= x && x <= box.x + box.width && box.y <= y && y <= box.y + box.height;
    if (!points.every(isShown)) frame(points, box.width);
  }

  function pan(from, to) {
    const scale = pixelsPerUnit();
    const y = box.y + (from.clientY - to.clientY) / scale;
    show(box.x + (from.clientX - to.clientX) / scale, y, box.width);
    // A zoomed map may fill a phone's screen, so past its edge the finger scrolls the page.
    if (to.pointerType === "touch" && map.matches(".zoomed")) scrollBy(0, (y - box.y) * scale);
  }

  function pinch(from, to, other) {
    const distance = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    zoom(distance(to) / distance(from), pointAt(other));
  }

  map.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // a pinch on a touchpad comes with Ctrl
    event.preventDefault();
    zoom(Math.exp(-between(-30, event.deltaY, 30) / 100), pointAt(event));
  }, { passive: false });
  map.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
  map.addEventListener("pointerdown", (event) => {
    travelled = 0;
    if (event.button === 0) pointers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const other = [...pointers.values()].find((each) => each !== before);
    travelled += Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
    if (other) pinch(before, event, other);
    else if (!map.matches(".moving")) pan(before, event);
    pointers.set(event.pointerId, event);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => pointers.delete(event.pointerId));

  return {
    fit, setPage, zoom, reveal, pointAt, pixelsPerUnit,
    closeUp: (points) => frame(points, map.clientWidth / 1.1), // so that letters have about their full size
    hasDragged: () => travelled > DRAG_PIXELS,
  };
}
