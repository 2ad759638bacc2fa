// One thing at a time, as a large picture, for someone who cannot read. All of it is also in words.

import { card } from "./cards.js";
import { byId, element, redraw, setText } from "./dom.js";
import { avatar, cardBack, marked, picture } from "./pictures.js";

const CONFETTI = 14;

const group = (kind, ...parts) => element("div", { class: kind }, ...parts);
const several = (count, draw) => Array.from({ length: count }, draw);
const backs = () => group("fan", ...several(3, cardBack));

/** Each is given a line's picture, with its seats and its card ready to draw. */
const DRAWINGS = {
  deal: () => [backs()],
  turn: ({ who, face, rank }) => [who, group("bubble", rank && face(), picture("question"))],
  ask: ({ who, whom, face }) => [who, group("bubble", face(), picture("question")), whom && group("aside", whom)],
  hit: ({ who, whom, face, count }) => [
    group("aside", whom),
    group("passing", marked(group("fan", ...several(count, face)), "tick"), picture("arrow")),
    group("facing", who),
  ],
  miss: ({ whom, face }) => [whom, group("bubble", marked(face(), "cross"))],
  draw: ({ who, face, rank }) => [who, group("fishing", picture("rod"), rank ? face() : cardBack())],
  catch: (parts) => [...DRAWINGS.draw(parts), picture("star", "prize")],
  book: ({ who, face, count }) => [who, marked(group("fan", ...several(count, face)), "star")],
  have: ({ face }) => [picture("magnifier", "prop"), marked(face(), "tick")],
  lack: ({ face }) => [picture("magnifier", "prop"), marked(face(), "cross")],
  hint: ({ whom, face }) => [picture("bulb", "prop"), face(), whom && group("aside", whom)],
  covered: ({ who }) => [backs(), who && picture("arrow", "prize"), who && group("facing", who)],
  paused: () => [picture("paused", "prop")],
  resting: () => [picture("sleeper", "prop"), picture("moon", "prop")],
  waiting: () => [picture("fish", "prop")],
  won: ({ winners }) => [
    group("confetti", ...several(CONFETTI, () => element("i"))),
    ...winners.map((winner) => group("crowned", picture("crown"), winner)),
    picture("cup", "prop"),
  ],
};

export function spotlight(shown, scene, caption = "") {
  const { kind, seat, other, rank, suit, count } = shown;
  const figure = (at) =>
    at in scene.seats && group("figure", avatar(scene.seats[at], at), element("bdi", { class: "tag" }, scene.seats[at].name));
  const face = () => card(rank, suit ? [suit] : [], scene.deck);
  const cast = scene.seats.map(({ name, level, won }) => [name, level, won]);
  byId("spotlight").dataset.kind = kind;
  redraw(byId("spotlight"), [kind, seat, other, rank, suit, count, cast, scene.deck], () => {
    const winners = scene.seats.flatMap(({ won }, at) => (won ? [figure(at)] : []));
    return DRAWINGS[kind]({ who: figure(seat), whom: figure(other), face, rank, count, winners });
  });
  setText(byId("caption"), caption);
}

/** The picture of what the table is waiting for. `rank` is the card that the player has chosen. */
export function waitingPicture({ phase, question, seats, turn, waitingFor }, rank) {
  if (phase === "resting" || phase === "closed") return { kind: "resting" };
  if (seats.some(({ won }) => won)) return { kind: "won" };
  if (phase === "paused") return { kind: "paused" };
  if (phase === "covered") return { kind: "covered", seat: waitingFor ?? turn };
  if (question) return question;
  return turn === null ? { kind: "waiting" } : { kind: "turn", seat: turn, rank };
}
