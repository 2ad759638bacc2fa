// Words on a card, as large as their room allows. They break only between words.

import { svgElement } from "./dom.js";

const FONT = "900 100px Nunito, sans-serif";
const LEADING = 1.08;
const MOST_ROWS = 4;

const ruler = document.createElement("canvas").getContext("2d");

/** Letters cannot be measured until their font has come. */
export const loadFont = () => document.fonts.load(FONT).catch(() => {});

export function lettering(text, { x, y, width, height }, largest = 80) {
  const sizeOf = (rows) => Math.min(largest, height / (rows.length * LEADING), width / Math.max(...rows.map(emsOf)));
  const ways = Array.from({ length: MOST_ROWS }, (_, index) => wrapped(text, (emsOf(text) / (index + 1)) * 1.2));
  const rows = ways.reduce((best, way) => (sizeOf(way) > sizeOf(best) ? way : best));
  const size = sizeOf(rows);
  const baseline = (index) => y + height / 2 + (index - (rows.length - 1) / 2) * size * LEADING + size * 0.33;
  return rows.map((row, index) => svgElement("text", { x: x + width / 2, y: baseline(index), "font-size": size }, row));
}

function emsOf(text) {
  ruler.font = FONT;
  return ruler.measureText(text).width / 100;
}

function wrapped(text, ems) {
  const rows = [];
  for (const word of text.match(/[^ -]*[ -]?/g)) {
    if (rows.length && emsOf((rows.at(-1) + word).trim()) <= ems) rows.push(rows.pop() + word);
    else rows.push(word);
  }
  return rows.map((row) => row.trim());
}
