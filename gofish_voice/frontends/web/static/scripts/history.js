// Everything that was said: kept in the history, and given to a screen reader as it comes.

import { limits } from "./data.js";
import { byId, element } from "./dom.js";
import { quoted, words } from "./words.js";

let unannounced = [];

const entry = (line) => element("p", { class: line.private ? "private" : "", lang: line.language ?? words.language }, quoted(line));
const entries = (lines) => lines.filter(({ topic }) => topic !== "scan").map(entry);

export function logLines(lines) {
  const log = byId("log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(...entries(lines));
  while (log.children.length > limits.lines) log.firstElementChild.remove();
  if (atEnd) showLatestEntry();
  announce(lines);
}

/** Give lines to a screen reader. */
export function announce(lines) {
  unannounced.push(...lines);
  queueMicrotask(announceAll);
}

/** Start again from lines that are not news. */
export function restartLog(lines) {
  byId("log").replaceChildren(...entries(lines));
  showLatestEntry();
}

export function showLatestEntry() {
  byId("log").scrollTop = byId("log").scrollHeight;
}

export function unlogSecrets() {
  for (const secret of byId("log").querySelectorAll(".private")) secret.remove();
  byId("announcer").replaceChildren();
  unannounced = [];
}

/** As one text: Chromium reports several new paragraphs in any order, and Orca then drops some. */
function announceAll() {
  if (unannounced.length) byId("announcer").replaceChildren(element("p", {}, unannounced.map(quoted).join(" ")));
  unannounced = [];
}
