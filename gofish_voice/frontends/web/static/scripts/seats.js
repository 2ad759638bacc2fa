// The public part of the table: who sits where, with how many cards and which books, and the pond.

import { byId, element, label, reconcile, redraw, unseen } from "./dom.js";
import { avatar, bookCard, cardBack, picture } from "./pictures.js";

const MOST_CARDS_AFLOAT = 4;

export function showSeats(scene) {
  const { animals, match_to: matchTo } = scene.plan.rules;
  byId("seats").dataset.count = scene.seats.length;
  reconcile(
    byId("seats"),
    scene.seats,
    (_, index) => index,
    () => element("li"),
    (node, seat, index) => {
      const onTurn = scene.turn === index;
      node.classList.toggle("on-turn", onTurn || seat.won);
      redraw(node, [seat, onTurn, animals, matchTo], () => [
        unseen(describe(seat, onTurn, scene)),
        element("div", { class: "seat", "aria-hidden": true }, ...drawSeat(seat, index, onTurn, scene)),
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
    element("span", { class: "tag" }, `${label("pond")} ${pond}`),
  ]);
}

const badge = (seat, onTurn) => (seat.won ? label("winner") : onTurn && label("on_turn"));
const score = (seat, scene) => scene.plan.rules.match_to && label("score", seat);

/** One run of text, so that a screen reader gives a seat in one breath. */
function describe(seat, onTurn, scene) {
  const books = seat.books.map((rank) => scene.rankNames[rank]).join(", ");
  const marks = [score(seat, scene), badge(seat, onTurn)].filter(Boolean).map((text) => `${text}.`);
  return [seat.summary, books && label("books_of", { books }), ...marks].filter(Boolean).join(" ");
}

function drawSeat(seat, index, onTurn, scene) {
  const [mark, points] = [badge(seat, onTurn), score(seat, scene)];
  const books = seat.books.map((rank) => bookCard(rank, scene.plan.rules.animals));
  return [
    avatar(seat, index),
    element("bdi", { class: "name" }, seat.name),
    element(
      "span",
      { class: "counts" },
      element("span", {}, cardBack(), seat.cards),
      element("span", {}, picture("star"), seat.books.length),
      points && element("span", {}, points),
    ),
    element("span", { class: "books" }, ...books),
    mark && element("span", { class: "tag" }, mark),
  ];
}
