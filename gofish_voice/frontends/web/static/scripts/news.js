// What just happened, a row for each move. Rows get shorter until they fit, and then turn as pages.

import { token } from "./cards.js";
import { byId, element, setText, whenPressed } from "./dom.js";
import { avatar, marked } from "./pictures.js";
import { label, quoted } from "./words.js";

const SIGNS = { hit: "tick", catch: "tick", have: "tick", miss: "cross", lack: "cross", book: "star", hint: "bulb" };
const ANSWERS = ["hit", "miss"];

const box = byId("news");
let forms = ["full"];

/** Show `lines` in place of the old news, or after it if they only add to it. */
export function showNews(lines, scene, adds) {
  const rows = inRows(lines).map((row) => drawRow(row, scene));
  if (!adds) box.replaceChildren();
  box.append(...rows);
  forms = ["full", "short", ...(scene?.plan.kids ? ["pictures"] : [])];
  fit();
  turnTo(adds ? rows[0] : box.firstElementChild);
}

export const hasMoreNews = () => box.scrollHeight - box.scrollTop - box.clientHeight > 2;

/** On to the first row that is cut off, or most of a page down a row that is longer than one. */
export function turnNewsPage() {
  const cut = [...box.children].find((row) => row.offsetTop + row.offsetHeight > box.scrollTop + box.clientHeight + 2);
  if (cut?.offsetTop > box.scrollTop + 8) turnTo(cut);
  else box.scrollTop += box.clientHeight * 0.8;
}

export function turnTo(row) {
  box.scrollTop = row?.offsetTop ?? 0;
  offerMore();
}

/** An ask shares a row with its answer, and with whatever follows that shows no card. */
function inRows(lines) {
  const rows = [];
  for (const line of lines) {
    const row = rows.at(-1);
    const picture = line.picture?.rank ? line.picture : null;
    const answers = ANSWERS.includes(picture?.kind) && row?.picture?.kind === "ask";
    const follows = !picture && row && Boolean(line.picture) === Boolean(row.picture);
    if (!answers && !follows) rows.push({ lines: [line], picture });
    else Object.assign(row, { lines: [...row.lines, line], picture: picture ?? row.picture });
  }
  return rows;
}

function drawRow({ lines, picture }, scene) {
  const full = lines.flatMap((line) => [line.speaker ? element("b", {}, quoted(line)) : quoted(line), " "]);
  if (!picture) return element("div", { class: "item" }, element("p", {}, ...full));
  const { kind, seat, rank, short } = picture;
  return element(
    "div",
    { class: "item move" },
    element("span", { class: "chip" }, seat in scene.seats && avatar(scene.seats[seat], seat), marked(token(rank, scene.deck), SIGNS[kind])),
    element("p", short ? { class: "full" } : {}, ...full),
    short && element("p", { class: "short" }, short),
  );
}

function fit() {
  for (box.dataset.form of forms) if (box.scrollHeight <= box.clientHeight + 2) break;
  offerMore();
}

/** Phones show no scroll bar, so a button tells that there is more. */
function offerMore() {
  byId("more").hidden = box.scrollHeight <= box.clientHeight + 2;
  byId("more").classList.toggle("rewinds", !hasMoreNews());
  setText(byId("more").lastChild, label(hasMoreNews() ? "more" : "from_top"));
}

box.addEventListener("scroll", offerMore);
new ResizeObserver(fit).observe(byId("latest"));
document.fonts.ready.then(fit);
whenPressed(byId("more"), () => (hasMoreNews() ? turnNewsPage() : turnTo(null)));
