// Making elements. Users' text only ever becomes text nodes and attribute values.
const SVG = "http://www.w3.org/2000/svg";

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat());
  return element;
}

function dot(colour) {
  const element = html("span", { className: "dot" });
  element.style.background = colour;
  return element;
}

const button = (className, onclick, ...children) => html("button", { type: "button", className, onclick }, ...children);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const joined = (...parts) => parts.flat().filter(Boolean).join(" · ");

function download(name, extension, blob) {
  const stem = name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "snc-search";
  const link = html("a", { href: URL.createObjectURL(blob), download: `${stem}.${extension}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
