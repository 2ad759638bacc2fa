// Cards and players as SVG, which stays sharp at any zoom. Their names are given by the caller.

import { drawings } from "./data.js";
import { element, svgElement } from "./dom.js";

// How wide a bold letter is, at most, for its size.
const LETTER_WIDTH = 0.62;

/** A picture is the name of one of the page's drawings, or the address of an image. */
function place(name, x, y, size) {
  const box = { x, y, width: size, height: size };
  return name in drawings ? svgElement("use", { href: drawings[name], ...box }) : svgElement("image", { href: name, ...box });
}

function lettering(text, x, y, largest, room) {
  const size = Math.min(largest, room / (text.length * LETTER_WIDTH));
  return svgElement("text", { x, y: y + size / 3, "font-size": size }, text);
}

export function picture(name, classes = "") {
  const attributes = { class: `art art-${name} ${classes}`, "aria-hidden": true };
  return svgElement("svg", attributes, svgElement("use", { href: drawings[name] }));
}

export const avatar = (player, seat) => picture(player.level ? "computer" : "person", `avatar seat-${seat}`);

export const cardBack = () => picture("back", "card");

export const suitClass = (suit, deck) => `${deck.coloured ? "colour" : "suit"}-${suit ?? 0}`;

/** One face for all the `suits` that are held of a rank. With none, it stands for the rank. */
export function card(rank, suits, deck) {
  const [size, middle] = [suits.length > 2 ? 27 : 32, suits.length ? 52 : 70];
  const pips = suits.map((suit, index) => {
    const pip = place(`suit-${suit}`, 50 + (index - suits.length / 2) * (size + 2) + 1, 116 - size / 2, size);
    pip.classList.add(suitClass(suit, deck));
    return pip;
  });
  const marks = deck.coloured && !deck.exact ? face(deck.cards[rank], 70) : [...face(deck.cards[rank], middle), ...pips];
  return svgElement(
    "svg",
    { class: `art card ${suits.length === 1 || deck.coloured ? suitClass(suits[0], deck) : ""}`, viewBox: "0 0 100 140", "aria-hidden": true },
    svgElement("rect", { x: 2, y: 2, width: 96, height: 136, rx: 13 }),
    ...marks,
  );
}

function face({ word, mark, picture }, middle) {
  if (mark && picture) return [place(picture, 52, middle - 46, 44), lettering(mark, 38, middle + 12, 76, 60)];
  if (picture) return [place(picture, 5, middle - 45, 90)];
  const rows = (mark ?? word).split(" ");
  const height = 88 / rows.length;
  return rows.map((row, index) => lettering(row, 50, middle + (index - (rows.length - 1) / 2) * height, height, 86));
}

/** A card with a sign on its corner: a tick, a cross, a star. */
export const marked = (face, sign) => element("span", { class: "marked" }, face, sign && picture(sign, "sign"));

for (const node of document.querySelectorAll("[data-art]")) node.prepend(picture(node.dataset.art));
