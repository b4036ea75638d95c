// The side panel. Users' text only ever becomes text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child));
  return element;
}

function highlighted({ text, marks }) {
  const longestFirst = [...marks].sort((a, b) => b.length - a.length);
  const pattern = longestFirst.map((mark) => mark.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|");
  return html("p", {}, ...text.split(new RegExp(`(${pattern})`)).map((part, i) => (i % 2 ? html("mark", {}, part) : part)));
}

function sourceList({ total, shown }) {
  const articles = shown.map(([number, quotes]) => {
    const [title, id, year] = data.documents[number];
    const details = html("small", {}, [id, year].filter(Boolean).join(" · "));
    return html("article", {}, title && html("div", {}, html("b", {}, title)), details, ...quotes.map(highlighted));
  });
  const rest = total - shown.length;
  return [...articles, rest > 0 && html("article", { className: "quiet" }, `and ${rest.toLocaleString("en")} more`)];
}

function communityEntry(community, onclick) {
  const dot = html("span", { className: "dot" });
  dot.style.background = community.colour;
  const size = html("small", {}, ` (${community.phrases.length})`);
  return html("button", { className: "entry", onclick }, dot, html("span", {}, community.name, size));
}

function yearScale(low, high, colours) {
  const ramp = html("div", { className: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${colours.join(",")})`;
  const ends = [low, high].map((year) => html("small", {}, year.toFixed(1)));
  return [html("h3", {}, "Average year"), ramp, html("div", { className: "ends" }, ...ends)];
}

function fillPanel(...children) {
  byId("panel").replaceChildren(html("div", {}, ...children));
  byId("panel").scrollTop = 0;
}
