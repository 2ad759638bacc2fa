// What just happened, a row for each move. Rows get shorter until they fit, and then turn as pages.

import { token } from "./cards.js";
import { byId, element, isShown, setText, whenPressed } from "./dom.js";
import { avatar, marked } from "./pictures.js";
import { label, quoted } from "./words.js";

const SIGNS = { hit: "tick", catch: "tick", have: "tick", miss: "cross", lack: "cross", book: "star", hint: "bulb" };
const ANSWERS = ["hit", "miss"];

const box = byId("news");
let shown = [];
let turnedTo = null; // The row that the news opened at.

/** Show `lines`, turned to the row that holds `line`, or else to the first. */
export function showNews(lines, scene, line) {
  if (lines.length === shown.length && lines.every((each, at) => each === shown[at])) return;
  shown = lines;
  const rows = inRows(lines, line);
  box.replaceChildren(...rows.map((row) => drawRow(row, scene)));
  turnedTo = box.children[rows.findIndex((row) => row.lines.includes(line))];
  fit();
}

export const hasMoreNews = () => box.scrollTop + box.clientHeight + 2 < bottomOf(box.lastElementChild);

export const turnNewsPage = () => scrollTo(pageEnd());

export const turnTo = (row) => scrollTo(row?.offsetTop ?? 0);

const bottomOf = (row) => (row ? row.offsetTop + row.offsetHeight : 0);

function scrollTo(top) {
  box.scrollTop = top;
  offerMore();
}

/** A page ends above the first row that does not fit, or between two lines of a longer one. */
function pageEnd() {
  const bottom = box.scrollTop + box.clientHeight;
  const cut = [...box.children].find((row) => bottomOf(row) > bottom + 2);
  if (!cut || cut.offsetTop > box.scrollTop + 8) return cut?.offsetTop ?? bottom;
  const text = [...cut.querySelectorAll("p")].find(isShown);
  const line = parseFloat(getComputedStyle(text).lineHeight);
  return text.offsetTop + Math.floor((bottom - text.offsetTop) / line) * line;
}

/** An ask shares a row with its answer, and with whatever follows that shows no card, except `first`. */
function inRows(lines, first) {
  const rows = [];
  for (const line of lines) {
    const row = rows.at(-1);
    const picture = line.picture?.rank ? line.picture : null;
    const answers = ANSWERS.includes(picture?.kind) && row?.picture?.kind === "ask";
    const follows = !picture && row && line !== first && Boolean(line.picture) === Boolean(row.picture);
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

const fits = () => bottomOf(box.lastElementChild) <= box.clientHeight + 2;

function fit() {
  byId("more").hidden = true;
  for (box.dataset.form of ["full", "short"]) if (fits()) break;
  offerMore();
  turnTo(turnedTo);
}

/** Phones show no scroll bar, so a button tells that there is more. */
function offerMore() {
  byId("more").hidden = fits();
  box.classList.toggle("paged", !fits());
  box.style.setProperty("--cut", `${box.scrollTop + box.clientHeight - pageEnd()}px`);
  byId("more").classList.toggle("rewinds", !hasMoreNews());
  setText(byId("more").lastChild, label(hasMoreNews() ? "more" : "from_top"));
}

box.addEventListener("scroll", offerMore);
new ResizeObserver(fit).observe(byId("latest"));
document.fonts.ready.then(fit);
whenPressed(byId("more"), () => (hasMoreNews() ? turnNewsPage() : turnTo(null)));
