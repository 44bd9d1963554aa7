// Builds elements without parsing any HTML, so that a shop's words stay text under any content security policy.

const SVG_TAGS = new Set(["svg", "path", "circle", "line", "rect", "g"]);

export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export { pause, send } from "../base/api.ts";
export { percent } from "../base/format.ts";
