// Elements are built from nodes and text, never from markup, so a name can only ever be text.

import { words } from "./words.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, onPress, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  whenPressed(node, onPress);
  return node;
}

export function whenPressed(node, onPress) {
  // A button that is really disabled would drop the focus.
  node.addEventListener("click", (event) => node.getAttribute("aria-disabled") === "true" || onPress(event));
}

export function whenSubmitted(id, onSubmit) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
}

export const isShown = (node) => Boolean(node?.isConnected) && node.getClientRects().length > 0;

export function showOnly(shownById) {
  for (const [id, shown] of Object.entries(shownById)) byId(id).hidden = !shown;
}

/** Text that a screen reader reads and the eye does not see. */
export const unseen = (text) => element("span", { class: "unseen" }, text);

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Replace a node's children only when `state` has changed, so a reader keeps its place. */
export function redraw(node, state, draw) {
  const drawn = JSON.stringify([words.language, state]);
  if (node.drawn === drawn) return;
  node.drawn = drawn;
  node.replaceChildren(...draw().filter(Boolean));
}

/** Keep one child per item. A child whose key stays is not rebuilt, and so keeps the focus. */
export function reconcile(parent, items, keyOf, create, update = () => {}) {
  const keys = items.map((item, index) => JSON.stringify([words.language, keyOf(item, index)]));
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
