// Cards as SVG, which stays sharp at any zoom and on paper. Their names are given by the caller.

import { drawings } from "./data.js";
import { svgElement } from "./dom.js";
import { lettering } from "./lettering.js";

const [SHORT, LONG] = [100, 140];
const MARGIN = 7;
const PIPS = 34;
const WORD = 30;

const fetched = new Map();

const addressOf = (picture) => `/pictures/${encodeURIComponent(picture)}`;
const filesOf = (deck) => Object.values(deck.cards).map(({ picture }) => picture).filter((picture) => picture && !(picture in drawings));

/** Fetch every picture of a deck, and hold on to it, so that no later request tells of a hand. */
export function fetchPictures(deck) {
  for (const file of filesOf(deck)) if (!fetched.has(file)) fetched.set(file, Object.assign(new Image(), { src: addressOf(file) }));
  return Promise.allSettled(filesOf(deck).map((file) => fetched.get(file).decode()));
}

export const usesOpenMoji = (deck) => filesOf(deck).some((file) => !file.startsWith("photo-"));

/** A word with no picture can be printed larger on a card that lies on its side. */
export const isWide = (deck) => Object.values(deck.cards).some(({ picture, mark }) => !picture && !mark);

export const suitArt = (suit, deck) => `${deck.patterned ? "pattern" : "suit"}-${suit}`;

export const suitClass = (suit, deck) => (deck.patterned ? "" : `${deck.coloured ? "colour" : "suit"}-${suit ?? 0}`);

/** One face for all the `suits` that are held of a rank. With none, it stands for the rank. */
export function card(rank, suits, deck) {
  const [width, height] = isWide(deck) ? [LONG, SHORT] : [SHORT, LONG];
  const pips = deck.coloured && !deck.exact ? [] : suits;
  const room = { x: MARGIN, y: MARGIN, width: width - 2 * MARGIN, height: height - 2 * MARGIN - (pips.length ? PIPS : 0) };
  const size = pips.length > 2 ? 26 : 30;
  const drawPip = (suit, index) => {
    const box = { x: width / 2 + (index - pips.length / 2) * (size + 2) + 1, y: height - MARGIN - size - 1, width: size, height: size };
    return svgElement("use", { href: drawings[suitArt(suit, deck)], class: suitClass(suit, deck), ...box });
  };
  const tint = suits.length === 1 || deck.coloured ? suitClass(suits[0], deck) : "";
  return paper(width, height, tint, ...face(deck.cards[rank], room, true), ...pips.map(drawPip));
}

/** A card too small to be read, for a book or a line of news. */
export const token = (rank, deck) => paper(SHORT, LONG, "", ...face(deck.cards[rank], { x: 5, y: 5, width: 90, height: 130 }, false));

function paper(width, height, classes, ...marks) {
  const attributes = { class: `art card ${width > height ? "wide" : ""} ${classes}`, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true };
  return svgElement("svg", attributes, svgElement("rect", { x: 2, y: 2, width: width - 4, height: height - 4, rx: 13 }), ...marks);
}

function face({ word, mark, picture }, room, isCaptioned) {
  const { x, y, width, height } = room;
  if (!picture) return lettering(mark ?? word, room);
  if (mark) return [place(picture, { x: 52, y, width: 44, height: 44 }), ...lettering(mark, { x, y: y + 16, width: 62, height: height - 16 })];
  if (!isCaptioned) return [place(picture, room)];
  const below = Math.min(WORD * (word.includes(" ") ? 1.3 : 1), height * 0.4);
  return [place(picture, { x, y, width, height: height - below }), ...lettering(word, { x, y: y + height - below, width, height: below }, WORD * 0.75)];
}

/** A picture is one of the page's drawings, an OpenMoji or a photo. */
function place(picture, box) {
  return picture in drawings ? svgElement("use", { href: drawings[picture], ...box }) : svgElement("image", { href: addressOf(picture), ...box });
}
