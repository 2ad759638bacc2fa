// The player's own part of the table: what a tap on a card, the pond or a button means just now.

import { suitArt, suitClass } from "./cards.js";
import { button, byId, element, reconcile, redraw, setText, showOnly } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { moveWithArrows } from "./focus.js";
import { showHand } from "./hand.js";
import { avatar, picture } from "./pictures.js";
import { label, listed, typeset } from "./words.js";

// The second half of a double tap must not land on what the first half brought up: that could
// answer the next question, lift the cover from the next hand, or turn down a rematch.
const SETTLING_MS = 500;
// A child who is tapping to hurry the story must see who won before a tap can deal again.
const SEEING_THE_END_MS = 1500;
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
  #pointer = picture("pointer");
  #moves = { ask: 0, answer: 0 };
  #player;

  /** `player` has ask(rank, suit, target), reply(choice), note(text), name(group) and changed(). */
  constructor(player) {
    this.#player = player;
    moveWithArrows(byId("mat"), ["hand", "suits", "asks", "choices"].map(byId));
    allowDragging(byId("hand"), (rank, seat, onto) => this.#drop(rank, seat, onto));
    byId("pond").addEventListener("click", () => this.#answer("go-fish"));
    byId("seats").addEventListener("click", ({ target }) => {
      const seat = Number(target.closest("[data-seat]")?.dataset.seat);
      if (this.#scene.targets.includes(seat)) this.#ask(seat);
    });
    byId("table").addEventListener("pointerdown", () => this.isSettling && this.#isChildsEnd && this.#settle());
  }

  get rank() {
    return this.#rank;
  }

  /** The ask that the game suggests, unless the player has chosen another card since. */
  get hinted() {
    return this.#hinted && [null, this.#hinted.rank].includes(this.#rank) ? this.#hinted : null;
  }

  get isSettling() {
    return this.#settling !== null;
  }

  /** What to do now, until the player has done it a few times. */
  get #tip() {
    const { targets, seats, plan, scan, scanning, switches } = this.#scene;
    if (this.#isBehind) return "";
    if (scanning) return scan ? label("tip_scan", scan) : label(switches > 1 ? "tip_two_switches" : "tip_switch");
    if (plan.kids) return "";
    if (this.hinted && this.#scene.choices.some(({ verb }) => verb === "yes")) return label("tip_hint");
    if (this.#isAsked) return this.#moves.answer < TURNS_WITH_A_TIP ? label("tip_answer") : "";
    if (!targets.length || this.#moves.ask >= TURNS_WITH_A_TIP || plan.rules.exact) return "";
    return targets.length > 1 ? label("tip_ask_several") : label("tip_ask", seats[targets[0]]);
  }

  /** While the story `isBehind`, the scene is an earlier one, with nothing to do in it. */
  show(scene, { isBehind, hinted }) {
    const question = (of) => JSON.stringify([of?.moment, of?.seat, of?.promptId]);
    const isNew = question(scene) !== question(this.#scene) || isBehind !== this.#isBehind;
    [this.#scene, this.#isBehind, this.#hinted] = [scene, isBehind, hinted];
    // A choice made for an earlier question must not turn the next single tap into an ask.
    if (isNew) {
      [this.#rank, this.#suit, this.#note] = [null, null, ""];
      this.#settle();
    }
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
    }, this.#isChildsEnd ? SEEING_THE_END_MS : SETTLING_MS);
  }

  get #isChildsEnd() {
    return this.#scene.plan.kids && this.#scene.phase === "over";
  }

  /** Yes would play the ask that was offered, and not the card that has been chosen since. */
  get #hasChosenOtherwise() {
    return this.#rank !== null && this.#scene.targets.length > 0 && !this.hinted;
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
    const [owed, title] = [this.#owed, heading(scene)];
    const lit = scene.scanning ? (scene.scan?.rank ?? owed) : (owed ?? this.hinted?.rank);
    const holder = scene.hand.length && scene.phase === "playing" ? scene.seats[scene.seat] : null;
    byId("mat").dataset.holder = holder ? scene.seat : "";
    redraw(byId("mat-title"), [title, holder?.level, scene.seat], () => [holder && avatar(holder, scene.seat), element("span", {}, title)]);
    setText(byId("prompt"), this.#hasChosenOtherwise && scene.choices.length ? "" : typeset(scene.prompt));
    setText(byId("tip"), this.#note || this.#tip);
    byId("tip").classList.toggle("note", Boolean(this.#note || scene.scan));
    byId("pond").classList.toggle("lit", this.#isAsked && owed === null);
    showHand(scene, { chosen: this.#rank, lit, guarded: this.isSettling ? owed : null }, (rank) => this.#tapCard(rank));
    this.#drawSuits();
    this.#drawAsks();
    this.#drawChoices();
    showOnly({ hurry: this.#isBehind && !scene.scanning, switches: scene.scanning && scene.switches > 1, "scan-again": scene.scanStopped });
    this.#pointer.remove();
    this.#pointedAt()?.append(this.#pointer);
    this.#player.changed();
  }

  /** A child is shown where to tap, until she has done it a few times. */
  #pointedAt() {
    const { plan, scanning, targets } = this.#scene;
    if (!plan.kids || scanning) return null;
    const lit = byId("table").querySelector("#hand .lit, #pond.lit");
    if (this.#isAsked) return this.#moves.answer < TURNS_WITH_A_TIP ? lit : null;
    if (!targets.length || this.#moves.ask >= TURNS_WITH_A_TIP) return null;
    const row = { choose_card: "hand", choose_suit: "suits" }[this.#missingPart()] ?? "asks";
    return (row === "hand" && lit) || byId(row).firstElementChild;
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
    const { targets, seats, scan, scanning } = this.#scene;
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
      (node, target) => node.classList.toggle("lit", target === (scanning ? scan?.target : this.hinted?.other)),
    );
  }

  #drawChoices() {
    const { choices, phase, scan } = this.#scene;
    reconcile(
      byId("choices"),
      this.#hasChosenOtherwise ? [] : choices,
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
    const group = this.#scene.hand.find((held) => held.rank === rank);
    if (!group || this.#isBehind) return;
    if (rank === this.#owed) return this.#answer("hand-over");
    if (rank === this.#rank) return this.#goOn();
    this.#player.name(group);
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
    if (this.#isBehind || !hand.some((group) => group.rank === rank)) return;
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

  #answer(verb) {
    if (this.#isAsked && !this.isSettling) this.#reply(this.#scene.choices.find((choice) => choice.verb === verb));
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
