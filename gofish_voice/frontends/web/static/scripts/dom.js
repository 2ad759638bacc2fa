// Elements are built from nodes and text, never from markup, so a name can only ever be text.

import { labels } from "./data.js";

export const byId = (id) => document.getElementById(id);

export function label(key, values = {}) {
  return labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, onPress, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  // A button that is really disabled would drop the focus.
  node.addEventListener("click", () => node.getAttribute("aria-disabled") === "true" || onPress());
  return node;
}

/** Text that a screen reader reads and the eye does not see. */
export const unseen = (text) => element("span", { class: "unseen" }, text);

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Replace a node's children only when `state` has changed, so a reader keeps its place. */
export function redraw(node, state, draw) {
  const drawn = JSON.stringify(state);
  if (node.drawn === drawn) return;
  node.drawn = drawn;
  node.replaceChildren(...draw().filter(Boolean));
}

/** Keep one child per item. A child whose key stays is not rebuilt, and so keeps the focus. */
export function reconcile(parent, items, keyOf, create, update = () => {}) {
  const keys = items.map(keyOf);
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (keys.includes(child.key)) kept.set(child.key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) ?? Object.assign(create(item), { key: keys[index] });
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    update(child, item, index);
  });
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}
