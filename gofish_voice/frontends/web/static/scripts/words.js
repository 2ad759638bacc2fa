// The page's words. They come from the server, which sends others when the language changes.

import { words as first } from "./data.js";

export const words = { ...first };

/** French puts a space before some signs, which must not start a line. */
export const typeset = (text) => text.replace(/ (?=[?!:;])/g, "\u00a0");

export function label(key, values = {}) {
  return typeset(words.labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]));
}

export const listed = (items) => new Intl.ListFormat(words.language).format(items);

/** A line as it is printed, with its speaker's name. */
export const quoted = (line) => (line.speaker ? label("spoken_by", line) : typeset(line.text));

export function useWords(next) {
  Object.assign(words, next);
  document.documentElement.lang = words.language;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = label(node.dataset.label);
}
