// Focus moves only when the player moves it, or when what held it has left the page.

import { byId, isShown } from "./dom.js";

/** Run `change`. If that takes the focused element away, focus the nearest thing that is left. */
export function keepingFocus(change) {
  const held = document.activeElement;
  const cards = [...byId("hand").children];
  const index = cards.indexOf(held);
  const chosen = cards.find((card) => card.getAttribute("aria-pressed") === "true");
  change();
  if (held === document.body) return;
  if (isShown(held)) {
    if (document.activeElement !== held) held.focus({ preventScroll: true });
    return;
  }
  const hand = byId("hand").children;
  const heirs = [
    hand[Math.min(index, hand.length - 1)],
    chosen,
    hand[0],
    byId("asks").firstElementChild,
    byId("next"),
    // Never a reply button: one Enter too many would lift the cover from the next player's hand.
    ...["mat-title", "setup-title", "join-title", "menu-title"].map(byId),
  ];
  heirs.find(isShown)?.focus();
}

/** Left and Right move along a row of buttons, and Up and Down between the rows. */
export function moveWithArrows(container, rows) {
  container.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A held key would choose a card and ask for it in one press.
    if (event.key === "Enter" && event.repeat) return event.preventDefault();
    const live = rows.filter((row) => isShown(row.firstElementChild));
    const row = event.target.parentElement;
    const next = neighbour(event.key, event.target, live, live.indexOf(row));
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

function neighbour(key, from, rows, index) {
  const entry = (row) => row?.querySelector('[aria-pressed="true"]') ?? row?.firstElementChild;
  if (index < 0) return key === "ArrowRight" || key === "ArrowDown" ? entry(rows[0]) : null;
  const { firstElementChild: first, lastElementChild: last } = rows[index];
  return {
    ArrowLeft: from.previousElementSibling ?? last,
    ArrowRight: from.nextElementSibling ?? first,
    Home: first,
    End: last,
    ArrowUp: entry(rows[index - 1]),
    ArrowDown: entry(rows[index + 1]),
  }[key];
}
