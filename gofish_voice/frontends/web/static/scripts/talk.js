// What was said. The log is the page's only live region; the bubbles show its newest lines.

import { limits } from "./data.js";
import { byId, element, label, setText } from "./dom.js";
import { avatar } from "./pictures.js";

export const spoken = (line) => (line.speaker ? label("spoken_by", line) : line.text);

/** Add lines to the log. `quietly` is for lines that this player has already been told. */
export function logLines(lines, quietly = false) {
  const log = byId("log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const entries = lines.map((line) => element("p", line.private ? { class: "private" } : {}, spoken(line)));
  if (quietly) {
    // A live region announces what is added to it, and not what it arrives with.
    const filled = log.cloneNode();
    filled.append(...entries);
    log.replaceWith(filled);
  } else {
    log.append(...entries);
  }
  const shown = byId("log");
  while (shown.children.length > limits.lines) shown.firstElementChild.remove();
  if (atEnd || quietly) shown.scrollTop = shown.scrollHeight;
}

export function forgetSecrets() {
  for (const entry of byId("log").querySelectorAll(".private")) entry.remove();
  showBubbles([], []);
}

/** One bubble for each run of lines by the same speaker. */
export function showBubbles(lines, seats) {
  const bubbles = [];
  lines.forEach((line, index) => {
    if (index && line.speaker === lines[index - 1].speaker) {
      bubbles.at(-1).lastElementChild.append(` ${line.text}`);
      return;
    }
    const seat = seats.findIndex((player) => player.name === line.speaker);
    const words = element("p", {}, line.speaker && element("b", {}, `${line.speaker}: `), line.text);
    const kind = seat < 0 ? "bubble" : "bubble voiced";
    bubbles.push(element("div", { class: kind }, seat >= 0 && avatar(seats[seat], seat), words));
  });
  byId("bubbles").replaceChildren(...bubbles);
  byId("bubbles").scrollTop = 0;
  offerMore();
}

const unread = ({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight > 2;

/** Phones show no scroll bar, so a button tells that there are more bubbles than fit. */
function offerMore() {
  const bubbles = byId("bubbles");
  byId("more").hidden = !unread(bubbles) && bubbles.scrollTop === 0;
  setText(byId("more"), label(unread(bubbles) ? "more" : "from_top"));
}

byId("bubbles").addEventListener("scroll", offerMore);
addEventListener("resize", offerMore);
byId("more").addEventListener("click", () => {
  const bubbles = byId("bubbles");
  bubbles.scrollTop = unread(bubbles) ? bubbles.scrollTop + bubbles.clientHeight * 0.8 : 0;
});
