// Cards that fly across the table. They are ornaments: the page is right before they take off.

import { card } from "./cards.js";
import { byId } from "./dom.js";
import { cardBack } from "./pictures.js";

const FLIGHT_MS = 700;
const BETWEEN_MOVES_MS = 450;
const BETWEEN_CARDS_MS = 90;
const MOST_MOVES = 8;

const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

export function fly(lines, scene) {
  const flights = lines.map(({ picture }) => picture && flightOf(picture)).filter(Boolean);
  if (!flights.length) return;
  byId("sky").replaceChildren();
  if (wantsStillness.matches || document.hidden) return;
  flights.filter(isNewMove).slice(0, MOST_MOVES).forEach((flight, move) => {
    const from = centre(spot(flight.from, flight, scene));
    const to = centre(spot(flight.to, flight, scene));
    for (let index = 0; from && to && index < flight.count; index++) {
      const flyer = flight.rank ? card(flight.rank, [], scene.deck) : cardBack();
      launch(flyer, from, to, move * BETWEEN_MOVES_MS + index * BETWEEN_CARDS_MS);
    }
  });
}

/** A place is a seat, "pond" or "books". A card with no rank flies face down. */
function flightOf({ kind, seat, other, rank, count = 1 }) {
  const [from, to] = { hit: [other, seat], draw: ["pond", seat], catch: ["pond", seat], book: [seat, "books"] }[kind] ?? [];
  return to === undefined ? null : { from, to, rank, count };
}

/** One move may be told in two lines, such as a draw and the card drawn. */
function isNewMove(flight, index, flights) {
  const before = flights[index - 1];
  if (before?.from !== flight.from || before.to !== flight.to) return true;
  return flight.from !== "pond" && before.rank !== flight.rank;
}

function spot(place, flight, scene) {
  const seats = byId("seats").children;
  if (place === "pond") return byId("pond");
  if (place === "books") return seats[flight.from];
  if (place !== scene.seat) return seats[place];
  return byId("hand").querySelector(`[data-rank="${flight.rank}"]`) ?? byId("hand");
}

function centre(node) {
  const box = node?.getBoundingClientRect();
  return box?.width ? [box.left + box.width / 2, box.top + box.height / 2] : null;
}

function launch(flyer, from, to, delay) {
  const pose = ([x, y], scale, turn) =>
    `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale}) rotate(${turn}deg)`;
  const halfway = from.map((start, axis) => (start + to[axis]) / 2);
  byId("sky").append(flyer);
  const poses = [
    { transform: pose(from, 0.4, -20), opacity: 1 },
    { transform: pose(halfway, 1.15, 8), opacity: 1 },
    { transform: pose(to, 0.8, 0), opacity: 1, offset: 0.85 },
    { transform: pose(to, 0.7, 0), opacity: 0 },
  ];
  flyer.animate(poses, { duration: FLIGHT_MS, delay, easing: "ease-in-out" }).onfinish = () => flyer.remove();
}
