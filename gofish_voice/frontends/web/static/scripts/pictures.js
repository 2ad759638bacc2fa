// The page's own drawings: players, signs and the backs of cards.

import { drawings } from "./data.js";
import { element, svgElement } from "./dom.js";

export function picture(name, classes = "") {
  const attributes = { class: `art art-${name} ${classes}`, "aria-hidden": true };
  return svgElement("svg", attributes, svgElement("use", { href: drawings[name] }));
}

export const avatar = (player, seat) => picture(player.level ? "computer" : "person", `avatar seat-${seat}`);

export const cardBack = () => picture("back", "card");

/** A card with a sign on its corner: a tick, a cross, a star. */
export const marked = (face, sign) => element("span", { class: "marked" }, face, sign && picture(sign, "sign"));

for (const node of document.querySelectorAll("[data-art]")) node.prepend(picture(node.dataset.art));
