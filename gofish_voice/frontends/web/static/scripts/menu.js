// The grown-ups' side: new game, people, the text box and the history. In the kids' game a tap
// opens it only past a gate that takes reading.

import { button, byId, redraw, setText, unseen, whenPressed } from "./dom.js";
import { showLatestEntry } from "./history.js";
import { picture } from "./pictures.js";
import { label, words } from "./words.js";

const GATE_TAPS = 3;

const hasRoomBeside = matchMedia("(min-width: 64em) and (min-height: 32em)");
let isLocked = false;
let usually = null;
let toTap = [];

/** `isHost` is the page that shows the codes, which it does until its player shuts the menu. */
export function followMenu(isKids, isHost) {
  isLocked = isKids;
  redraw(byId("open-menu"), isKids, () => [picture(isKids ? "lock" : "menu-bars"), unseen(label(isKids ? "grown_ups" : "menu"))]);
  const isOpen = hasRoomBeside.matches && (isHost || !isKids);
  if (isOpen !== usually) setOpen((usually = isOpen));
}

/** Back to the table, after something in the menu that it shows. */
export function putMenuAway() {
  setOpen(usually && hasRoomBeside.matches);
}

function setOpen(isOpen) {
  byId("menu").hidden = !isOpen;
  byId("open-menu").setAttribute("aria-expanded", isOpen);
  showLatestEntry();
}

export function openMenu() {
  setOpen(true);
  byId("menu-title").focus();
}

function closeMenu() {
  setOpen(false);
  byId("open-menu").focus();
}

function openGate() {
  const digits = words.digits.map((_, index) => index + 1);
  toTap = Array.from({ length: GATE_TAPS }, () => digits.splice(Math.floor(Math.random() * digits.length), 1)[0]);
  const [first, second, third] = toTap.map((digit) => words.digits[digit - 1]);
  setText(byId("gate-title"), label("gate", { first, second, third }));
  redraw(byId("keypad"), null, () => words.digits.map((_, index) => button({}, (event) => tapDigit(index + 1, event), index + 1)));
  for (const key of byId("keypad").children) key.setAttribute("aria-pressed", false);
  byId("gate").showModal();
}

function tapDigit(digit, { currentTarget }) {
  const isRight = digit === toTap.shift();
  currentTarget.setAttribute("aria-pressed", isRight);
  if (!isRight || !toTap.length) byId("gate").close();
  if (isRight && !toTap.length) openMenu();
}

whenPressed(byId("open-menu"), ({ detail: taps }) => {
  if (!byId("menu").hidden) closeMenu();
  // No toddler tabs to a button and presses Enter.
  else if (isLocked && taps) openGate();
  else openMenu();
});
whenPressed(byId("close-menu"), closeMenu);
byId("menu").addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
byId("gate").addEventListener("click", ({ target }) => target === byId("gate") && byId("gate").close());
hasRoomBeside.addEventListener("change", () => hasRoomBeside.matches || byId("menu").contains(document.activeElement) || setOpen(false));
