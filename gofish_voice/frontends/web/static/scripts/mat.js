// The player's own part of the table: what a tap on a card, the pond or a button means just now.

import { suitArt, suitClass } from "./cards.js";
import { button, byId, element, reconcile, setText } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { moveWithArrows } from "./focus.js";
import { showHand } from "./hand.js";
import { avatar, picture } from "./pictures.js";
import { label, listed, typeset } from "./words.js";

// The second half of a double tap must not land on what the first half brought up: that could
// answer the next question, lift the cover from the next hand, or turn down a rematch.
const SETTLING_MS = 500;
const TURNS_WITH_A_TIP = 2;
const MOST_ASKS_IN_FULL = 2; // With more, a phone has room only for the names.
const REPLY_PICTURES = { yes: "tick", no: "cross", continue: "play", skip: "skip", "go-fish": "pond", "hand-over": "give" };

export class Mat {
  #scene = null;
  #rank = null;
  #suit = null;
  #hinted = null;
  #note = "";
  #settling = null;
  #isBehind = false;
  #moves = { ask: 0, answer: 0 };
  #player;

  /** `player` has ask(rank, suit, target), reply(choice), note(text), name(group), catchUp() and changed(). */
  constructor(player) {
    this.#player = player;
    moveWithArrows(byId("mat"), ["hand", "suits", "asks", "choices"].map(byId));
    allowDragging(byId("hand"), (rank, seat, onto) => this.#drop(rank, seat, onto));
    byId("pond").addEventListener("click", () => this.#answer("go-fish"));
    byId("seats").addEventListener("click", ({ target }) => {
      const seat = Number(target.closest("[data-seat]")?.dataset.seat);
      if (this.#scene.targets.includes(seat)) this.#ask(seat);
    });
  }

  get rank() {
    return this.#rank;
  }

  get isSettling() {
    return this.#settling !== null;
  }

  /** What to do now, until the player has done it a few times. */
  get #tip() {
    const { targets, seats, plan, scan, scanning } = this.#scene;
    if (scanning) return scan ? label("tip_scan", scan) : label("tip_switch");
    if (this.#isAsked) return this.#moves.answer < TURNS_WITH_A_TIP ? label("tip_answer") : "";
    if (!targets.length || this.#moves.ask >= TURNS_WITH_A_TIP || plan.rules.exact) return "";
    return targets.length > 1 ? label("tip_ask_several") : label("tip_ask", seats[targets[0]]);
  }

  show(scene, hinted = null) {
    const before = this.#scene;
    // A choice made for an earlier question must not turn the next single tap into an ask.
    if (scene.moment !== before?.moment || scene.seat !== before.seat) {
      this.#rank = this.#suit = this.#hinted = null;
      this.#note = "";
      this.#settle();
    }
    this.#scene = scene;
    this.#hinted = hinted ?? this.#hinted;
    this.#draw();
  }

  /** While pictures of earlier moves are on show, the child has yet to see the question. */
  setBehind(isBehind) {
    if (isBehind === this.#isBehind) return;
    this.#isBehind = isBehind;
    if (!isBehind && this.#isAsked) this.#settle();
    this.#draw();
  }

  setNote(text) {
    this.#note = text;
    if (this.#scene) this.#draw();
  }

  #settle() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = null;
      this.#draw();
    }, SETTLING_MS);
  }

  get #isAsked() {
    return this.#scene.choices.some(({ verb }) => verb === "go-fish");
  }

  /** The rank to hand over, if this player has been asked for a card that they hold. */
  get #owed() {
    const { question, hand } = this.#scene;
    const isWanted = ({ rank, suits }) => rank === question.rank && (!question.suit || suits.includes(question.suit));
    return this.#isAsked && question && hand.some(isWanted) ? question.rank : null;
  }

  #draw() {
    const scene = this.#scene;
    const owed = this.#isBehind ? null : this.#owed;
    const lit = owed ?? scene.scan?.rank ?? this.#hinted;
    setText(byId("mat-title"), heading(scene));
    setText(byId("prompt"), typeset(scene.prompt));
    setText(byId("tip"), this.#note || this.#tip);
    byId("tip").classList.toggle("note", Boolean(this.#note || scene.scan));
    byId("pond").classList.toggle("lit", this.#isAsked && !this.#isBehind && owed === null);
    showHand(scene, { chosen: this.#rank, lit, guarded: this.isSettling ? owed : null }, (rank) => this.#tapCard(rank));
    this.#drawSuits();
    this.#drawAsks();
    this.#drawChoices();
    this.#player.changed();
  }

  #drawSuits() {
    const { suitNames, plan, targets, deck, scan } = this.#scene;
    byId("suits").setAttribute("aria-label", label("suits"));
    reconcile(
      byId("suits"),
      plan.rules.exact && targets.length ? Object.entries(suitNames) : [],
      (suit) => suit,
      ([suit, name]) =>
        button({}, () => this.#tapSuit(Number(suit)), picture(suitArt(suit, deck), `pip ${suitClass(suit, deck)}`), element("span", {}, name)),
      (node, [suit]) => {
        node.setAttribute("aria-pressed", Number(suit) === this.#suit);
        node.classList.toggle("lit", Number(suit) === scan?.suit);
      },
    );
  }

  #drawAsks() {
    const { targets, seats, scan } = this.#scene;
    byId("asks").classList.toggle("ready", this.#missingPart() === null);
    byId("asks").dataset.count = targets.length;
    reconcile(
      byId("asks"),
      targets,
      (target) => [target, seats[target].name, seats[target].level, targets.length],
      (target) => {
        const action = label("ask_player", seats[target]);
        const words = element("bdi", {}, targets.length > MOST_ASKS_IN_FULL ? seats[target].name : action);
        return button({ class: "ask", "data-seat": target, "aria-label": action }, () => this.#ask(target), avatar(seats[target], target), words);
      },
      (node, target) => node.classList.toggle("lit", target === scan?.target),
    );
  }

  #drawChoices() {
    const { choices, phase, scan } = this.#scene;
    reconcile(
      byId("choices"),
      choices,
      (choice) => [phase, choice],
      (choice) => {
        const name = phase === "resting" ? "play" : REPLY_PICTURES[choice.verb];
        const kind = `go reply reply-${choice.verb}`;
        return button({ class: kind }, () => this.#reply(choice), name && picture(name), element("span", {}, choice.label));
      },
      (node, { verb }) => {
        node.setAttribute("aria-disabled", this.isSettling);
        node.classList.toggle("lit", verb === scan?.verb);
      },
    );
  }

  #tapCard(rank) {
    if (rank === this.#owed || (this.#isAsked && this.#isBehind)) return this.#answer("hand-over");
    if (rank === this.#rank) return this.#goOn();
    this.#player.name(this.#scene.hand.find((group) => group.rank === rank));
    if (this.#isAsked) return this.#player.note(label(this.#owed ? "not_that_card" : "not_in_hand"));
    this.#choose(rank);
  }

  #choose(rank) {
    [this.#rank, this.#note] = [rank, ""];
    this.#draw();
  }

  #tapSuit(suit) {
    if (suit === this.#suit) return this.#goOn();
    [this.#suit, this.#note] = [suit, ""];
    this.#draw();
  }

  #drop(rank, seat, onto) {
    const { targets, hand } = this.#scene;
    if (!hand.some((group) => group.rank === rank)) return;
    if (this.#isAsked) return this.#tapCard(rank);
    this.#choose(rank);
    if (targets.includes(seat)) this.#ask(seat);
    else if (targets.length === 1 && onto?.closest("#stage")) this.#ask(targets[0]);
  }

  /** A second tap asks, or leads to the part of the ask that is still to be chosen. */
  #goOn() {
    const { targets, prompt } = this.#scene;
    if (!targets.length) this.#player.note(prompt);
    else if (this.#missingPart() === "choose_suit") byId("suits").firstElementChild.focus();
    else if (targets.length > 1) byId("asks").firstElementChild.focus();
    else this.#ask(targets[0]);
  }

  #ask(target) {
    const missing = this.#missingPart();
    if (!missing) this.#moves.ask += this.#player.ask(this.#rank, this.#suit, target);
    else if (!this.isSettling) this.#player.note(label(missing));
  }

  /** Answer with the pond or a card. Before the question has been shown, a tap only brings it up. */
  #answer(verb) {
    if (this.#isBehind) this.#player.catchUp();
    else if (this.#isAsked && !this.isSettling) this.#reply(this.#scene.choices.find((choice) => choice.verb === verb));
  }

  #reply(choice) {
    const isAnswer = this.#isAsked;
    this.#moves.answer += this.#player.reply(choice) && isAnswer;
  }

  #missingPart() {
    if (this.#rank === null) return "choose_card";
    return this.#scene.plan.rules.exact && this.#suit === null ? "choose_suit" : null;
  }
}

function heading({ phase, seats, seat, hand, secret }) {
  const winners = seats.filter(({ won }) => won).map(({ name }) => name);
  const team = winners.length === 1 && seats.find(({ won }) => won).people.length > 1;
  if (phase === "resting") return label("resting");
  if (winners.length) return label(winners.length > 1 ? "tie" : team ? "team_wins" : "wins", { names: listed(winners) });
  if (phase === "covered" || phase === "paused" || phase === "over") return label(phase);
  const isOpen = !secret && seats.filter(({ level }) => !level).length > 1;
  return hand.length ? label(isOpen ? "open_hand_of" : "hand_of", seats[seat]) : label("table");
}
