// The page's words. They come from the server, which sends others when the language changes.

import { words as first } from "./data.js";

export const words = { ...first };

export function label(key, values = {}) {
  return words.labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listed = (items) => new Intl.ListFormat(words.language).format(items);

/** A line as it is printed, with its speaker's name. */
export const quoted = (line) => (line.speaker ? label("spoken_by", line) : line.text);

export function useWords(next) {
  Object.assign(words, next);
  document.documentElement.lang = words.language;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = label(node.dataset.label);
}
