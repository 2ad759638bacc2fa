// One thing at a time, as a large picture, for someone who cannot read. All of it is also in words.

import { card } from "./cards.js";
import { byId, element, redraw } from "./dom.js";
import { avatar, cardBack, marked, picture } from "./pictures.js";

const CONFETTI = 14;

const group = (kind, ...parts) => element("div", { class: kind }, ...parts);
const several = (count, draw) => Array.from({ length: count }, draw);
const backs = () => group("fan", ...several(3, cardBack));

/** Each is given a line's picture, with its card and its players ready to draw in a mood. */
const DRAWINGS = {
  deal: () => [backs()],
  turn: ({ who, face, rank }) => [who(rank ? "asking" : "calm"), group("bubble", rank && face(), picture("question"))],
  ask: ({ who, whom, face }) => [who("asking"), group("bubble", face(), picture("question")), group("aside", whom())],
  hit: ({ who, whom, face, count }) => [
    group("aside", whom("sad")),
    group("passing", marked(group("fan", ...several(count, face)), "tick"), picture("arrow")),
    group("facing", who("happy")),
  ],
  miss: ({ who, whom, face }) => [whom(), group("bubble", marked(face(), "cross")), group("aside", who("sad"))],
  draw: ({ who, face, rank }, mood) => [who(mood), group("fishing", picture("rod"), rank ? face() : cardBack())],
  catch: (parts) => [...DRAWINGS.draw(parts, "happy"), picture("star", "prize")],
  book: ({ who, face, count }) => [who("happy"), marked(group("fan", ...several(count, face)), "star")],
  have: ({ face }) => [picture("magnifier", "prop"), marked(face(), "tick")],
  lack: ({ face }) => [picture("magnifier", "prop"), marked(face(), "cross")],
  hint: ({ whom, face }) => [picture("bulb", "prop"), face(), group("aside", whom())],
  covered: ({ who }) => [backs(), who() && picture("arrow", "prize"), group("facing", who())],
  paused: () => [picture("paused", "prop")],
  resting: () => [picture("sleeper", "prop"), picture("moon", "prop")],
  waiting: () => [picture("fish", "prop")],
  won: ({ winners }) => [
    group("confetti", ...several(CONFETTI, () => element("i"))),
    ...winners.map((winner) => group("crowned", picture("crown"), winner)),
    picture("cup", "prop"),
  ],
};

export function spotlight(shown, scene) {
  const { kind, seat, other, rank, suit, count } = shown;
  const figure = (at) => (mood) =>
    at in scene.seats && group("figure", avatar(scene.seats[at], at, mood), element("bdi", { class: "tag" }, scene.seats[at].name));
  const face = () => card(rank, suit ? [suit] : [], scene.deck);
  const cast = scene.seats.map(({ name, level, won }) => [name, level, won]);
  byId("spotlight").dataset.kind = kind;
  redraw(byId("spotlight"), [kind, seat, other, rank, suit, count, cast, scene.deck], () => {
    const winners = scene.seats.flatMap(({ won }, at) => (won ? [figure(at)("happy")] : []));
    return DRAWINGS[kind]({ who: figure(seat), whom: figure(other), face, rank, count, winners });
  });
}

/** The picture of what the table is waiting for. `rank` is the card that the player has chosen. */
export function waitingPicture({ phase, question, seats, turn, waitingFor }, rank, hinted) {
  if (phase === "resting" || phase === "closed") return { kind: "resting" };
  if (seats.some(({ won }) => won)) return { kind: "won" };
  if (phase === "paused") return { kind: "paused" };
  if (phase === "covered") return { kind: "covered", seat: waitingFor ?? turn };
  if (question) return question;
  if (hinted) return hinted;
  return turn === null ? { kind: "waiting" } : { kind: "turn", seat: turn, rank };
}
