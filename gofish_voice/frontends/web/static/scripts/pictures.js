// The page's own drawings: players, signs and the backs of cards.

import { drawings } from "./data.js";
import { element, svgElement } from "./dom.js";

const layered = (names, classes) =>
  svgElement("svg", { class: `art ${classes}`, "aria-hidden": true }, ...names.map((name) => svgElement("use", { href: drawings[name] })));

export const picture = (name, classes = "") => layered([name], `art-${name} ${classes}`);

/** A `mood` is calm, asking, happy or sad. */
export const avatar = (player, seat, mood = "calm") =>
  layered([player.level ? "computer-body" : "person-body", `mood-${mood}`], `avatar seat-${seat} mood-${mood}`);

export const cardBack = () => picture("back", "card");

/** A card with a sign on its corner: a tick, a cross, a star. */
export const marked = (face, sign) => element("span", { class: "marked" }, face, sign && picture(sign, "sign"));

for (const node of document.querySelectorAll("[data-art]")) node.prepend(picture(node.dataset.art));
