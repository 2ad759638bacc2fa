// The player's own part of the table: the hand, and the buttons that make an ask or a reply.

import { replyPictures } from "./data.js";
import { button, byId, element, label, reconcile, redraw, setText } from "./dom.js";
import { moveWithArrows } from "./focus.js";
import { avatar, card, cardBack, picture, suitClass } from "./pictures.js";

// The second half of a double tap must not land on a button that the first half brought up:
// that could lift the cover from the next hand, or turn down a rematch.
const NEW_REPLY_GUARD_MS = 500;

function podium(seats) {
  const winners = seats.flatMap((seat, index) => (seat.won ? [avatar(seat, index)] : []));
  return winners.length ? [picture("star", "star"), ...winners, picture("star", "star")] : [];
}

export class Mat {
  #scene = null;
  #plays = false;
  #rank = null;
  #suit = null;
  #player;

  /** `player` has ask(rank, suit, target), say(text), note(text) and chose(name). */
  constructor(player) {
    this.#player = player;
    moveWithArrows(byId("mat"), ["hand", "suits", "asks", "choices"].map(byId));
  }

  show(scene, plays) {
    const before = this.#scene;
    // A choice made for an earlier question must not turn the next single tap into an ask.
    if (scene.moment !== before?.moment || scene.seat !== before.seat) this.#rank = this.#suit = null;
    [this.#scene, this.#plays] = [scene, plays];
    this.#draw();
  }

  #draw() {
    const { phase, hand, seat, seats, prompt } = this.#scene;
    const covered = phase === "covered";
    const title = covered || phase === "over" ? phase : hand.length ? "hand_of" : "table";
    setText(byId("mat-title"), label(title, seats[seat]));
    setText(byId("prompt"), prompt);
    redraw(byId("centrepiece"), [covered, seats.map(({ won }) => won)], () =>
      covered ? Array.from({ length: 3 }, cardBack) : podium(seats),
    );
    this.#drawHand();
    this.#drawSuits();
    this.#drawAsks();
    this.#drawChoices();
  }

  #drawHand() {
    const { hand, plan } = this.#scene;
    byId("hand").classList.toggle("animals", plan.rules.animals);
    byId("hand").style.setProperty("--groups", Math.max(hand.length, 1));
    byId("hand").style.setProperty("--tucked", hand.reduce((sum, { suits }) => sum + suits.length - 1, 0));
    reconcile(
      byId("hand"),
      hand,
      (group) => group.rank,
      ({ rank }) => button({ class: "group" }, () => this.#tapCard(rank)),
      (node, group) => {
        node.setAttribute("aria-pressed", group.rank === this.#rank);
        redraw(node, [group, plan.rules.animals], () => [
          element("span", { class: "fan" }, ...group.suits.map((suit) => card(group.rank, suit, plan.rules.animals))),
          element("span", { class: "caption" }, group.label),
        ]);
      },
    );
  }

  #drawSuits() {
    const { suitNames, plan, targets } = this.#scene;
    const suits = plan.rules.exact && targets.length ? Object.entries(suitNames) : [];
    byId("suits").hidden = !suits.length;
    reconcile(
      byId("suits"),
      suits,
      String,
      ([suit, name]) =>
        button({}, () => this.#tapSuit(Number(suit)), picture(`suit-${suit}`, `pip ${suitClass(suit, plan.rules.animals)}`), name),
      (node, [suit]) => node.setAttribute("aria-pressed", Number(suit) === this.#suit),
    );
  }

  #drawAsks() {
    const { targets, seats } = this.#scene;
    byId("asks").classList.toggle("ready", this.#missingPart() === null);
    reconcile(
      byId("asks"),
      targets,
      (target) => JSON.stringify([target, seats[target].name, seats[target].level]),
      (target) =>
        button({ class: "ask" }, () => this.#ask(target), avatar(seats[target], target), label("ask_player", seats[target])),
    );
  }

  #drawChoices() {
    const { choices, phase } = this.#scene;
    reconcile(
      byId("choices"),
      this.#plays ? choices : [],
      (choice) => phase + choice.phrase,
      (choice) => this.#replyButton(choice),
    );
  }

  #replyButton({ phrase, label }) {
    const icon = replyPictures[phrase] && picture(replyPictures[phrase]);
    const node = button({ class: "go", "aria-disabled": true }, () => this.#player.say(phrase), icon, label);
    setTimeout(() => node.removeAttribute("aria-disabled"), NEW_REPLY_GUARD_MS);
    return node;
  }

  #tapCard(rank) {
    if (rank === this.#rank) return this.#goOn();
    this.#rank = rank;
    this.#player.chose(this.#scene.hand.find((group) => group.rank === rank).label);
    this.#draw();
  }

  #tapSuit(suit) {
    if (suit === this.#suit) return this.#goOn();
    this.#suit = suit;
    this.#draw();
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
    if (missing) return this.#player.note(label(missing));
    this.#player.ask(this.#rank, this.#suit, target);
  }

  #missingPart() {
    if (this.#rank === null) return "choose_card";
    return this.#scene.plan.rules.exact && this.#suit === null ? "choose_suit" : null;
  }
}
