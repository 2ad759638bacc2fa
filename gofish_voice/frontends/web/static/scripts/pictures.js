// Cards and players as SVG, which stays sharp at any zoom. Their names are given by the caller.

import { faces } from "./data.js";
import { svgElement } from "./dom.js";

// The drawings' ids, from the twos up.
const ANIMALS = [
  "duck", "cat", "dog", "fish", "monkey", "rabbit", "penguin",
  "elephant", "turtle", "zebra", "horse", "lion", "giraffe",
];
const [LOWEST, JACK, KING] = [2, 11, 13];

const address = (id) => `/art/${ANIMALS.includes(id) ? "animals" : "table"}.svg#${id}`;
const place = (id, x, y, size) =>
  svgElement("use", { href: address(id), x, y, width: size, height: size });
const lettering = (text, x, y, size) => svgElement("text", { x, y, "font-size": size }, text);
const face = (rank) => faces[rank] ?? String(rank);

export function picture(id, classes = "") {
  const attributes = { class: `art ${classes}`, "aria-hidden": true };
  return svgElement("svg", attributes, svgElement("use", { href: address(id) }));
}

export const avatar = (player, seat) =>
  picture(player.level ? "computer" : "person", `avatar seat-${seat}`);

export const cardBack = () => picture("back", "card");

/** A card's face. One without a suit stands for any card of its rank. */
export function card(rank, suit, animals) {
  const pip = (x, y, size) => suit && place(`suit-${suit}`, x, y, size);
  if (animals) {
    return paper(suit, animals, pip(8, 9, 20), pip(72, 111, 20), animal(rank, 6, 26, 88));
  }
  const corner = [lettering(face(rank), 17, 27, rank === 10 ? 19 : 24), pip(9, 32, 16)];
  if (rank >= JACK && rank <= KING) {
    const portrait = place(`face-${rank}`, 20, 62, 72);
    return paper(suit, animals, ...corner, lettering(face(rank), 60, 60, 54), portrait);
  }
  const big = lettering(face(rank), 59, suit ? 78 : 96, rank === 10 ? 48 : 68);
  return paper(suit, animals, ...corner, big, pip(38, 86, 42));
}

/** A small card with only its rank, for a book on the table. */
export function bookCard(rank, animals) {
  const mark = animals ? animal(rank, 4, 24, 92) : lettering(face(rank), 50, 96, rank === 10 ? 66 : 80);
  return paper(null, animals, mark);
}

const animal = (rank, ...box) => place(ANIMALS[rank - LOWEST], ...box);

export const suitClass = (suit, animals) => `${animals ? "colour" : "suit"}-${suit ?? 0}`;

function paper(suit, animals, ...marks) {
  return svgElement(
    "svg",
    { class: `art card ${suitClass(suit, animals)}`, viewBox: "0 0 100 140", "aria-hidden": true },
    svgElement("rect", { x: 2, y: 2, width: 96, height: 136, rx: 12 }),
    ...marks,
  );
}
