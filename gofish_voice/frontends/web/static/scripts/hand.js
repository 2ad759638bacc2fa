// The cards in the hand: a button for each rank, as large as the room allows.

import { card, isWide } from "./cards.js";
import { button, byId, element, reconcile, redraw } from "./dom.js";

/** `chosen` is the rank that the player picked, and `lit` the one that the table points at. */
export function showHand({ hand, deck }, { chosen, lit, guarded }, tapped) {
  // The style sheet tries one to four rows, and takes whichever gives the largest cards.
  for (const rows of [1, 2, 3, 4]) byId("hand").style.setProperty(`--in-${rows}-rows`, Math.ceil(hand.length / rows) || 1);
  byId("mat").classList.toggle("wide", isWide(deck));
  reconcile(
    byId("hand"),
    hand,
    ({ rank }) => rank,
    ({ rank }) => button({ class: "group", "data-rank": rank }, () => tapped(rank)),
    (node, { rank, suits, label }) => {
      node.setAttribute("aria-pressed", rank === chosen);
      node.setAttribute("aria-disabled", rank === guarded);
      node.classList.toggle("lit", rank === lit);
      redraw(node, [suits, label, deck], () => [
        element("span", { class: "stack", "aria-hidden": true }, ...suits.map((suit, index) => card(rank, index === suits.length - 1 ? suits : [suit], deck))),
        element("span", { class: "caption" }, label),
      ]);
    },
  );
}
