// The public part of the table: who sits where, with how many cards and which books, and the pond.

import { token } from "./cards.js";
import { byId, element, reconcile, redraw, unseen } from "./dom.js";
import { avatar, cardBack, picture } from "./pictures.js";
import { label } from "./words.js";

const MOST_CARDS_AFLOAT = 4;

/** `absent` names the people who have no phone at the table. */
export function showSeats(scene, absent) {
  byId("seats").dataset.count = scene.seats.length;
  reconcile(
    byId("seats"),
    scene.seats,
    (_, index) => index,
    () => element("li"),
    (node, seat, index) => {
      const isAway = seat.empty || (seat.people.length > 0 && seat.people.every((name) => absent.includes(name)));
      const isStandIn = seat.level && seat.away.length > 0;
      const isLit = seat.won || scene.turn === index;
      const marks = [seat.won ? "winner" : isLit && "on_turn", isAway && "away", isStandIn && "standing_in"]
        .filter(Boolean)
        .map((key) => label(key, seat));
      const score = scene.plan.rules.match_to && label("score", seat);
      node.className = `seat-${index}`;
      node.classList.toggle("on-turn", isLit);
      node.classList.toggle("away", isAway);
      node.dataset.seat = index;
      redraw(node, [seat, marks, score, scene.deck], () => [
        // One run of text, so that a screen reader gives a seat in one breath.
        unseen([seat.description, ...[score, ...marks].filter(Boolean).map((text) => `${text}.`)].join(" ")),
        element("div", { class: "seat", "aria-hidden": true }, ...drawSeat(seat, index, marks.at(-1), scene)),
      ]);
    },
  );
}

export function showPond({ pond, plan }) {
  const node = byId("pond");
  node.hidden = plan.rules.authors;
  node.setAttribute("aria-label", label("pond_count", { count: pond }));
  redraw(node, pond, () => [
    picture("pond"),
    element("span", { class: "afloat" }, ...Array.from({ length: Math.min(pond, MOST_CARDS_AFLOAT) }, cardBack)),
    element("span", { class: "tag" }, pond),
  ]);
}

function drawSeat(seat, index, mark, { deck, plan }) {
  const name = element("bdi", { class: "name" }, seat.people.join("+") || seat.name);
  name.style.setProperty("--letters", name.textContent.length);
  return [
    avatar(seat, index, seat.won ? "happy" : "calm"),
    name,
    element(
      "span",
      { class: "counts" },
      element("span", {}, cardBack(), seat.cards),
      element("span", {}, picture("star"), seat.books.length),
      plan.rules.match_to && element("span", {}, picture("cup"), seat.score),
    ),
    element("span", { class: "books" }, ...seat.books.map((rank) => element("span", {}, token(rank, deck)))),
    mark && element("span", { class: "tag" }, mark),
  ];
}
