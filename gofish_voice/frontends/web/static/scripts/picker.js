// The set-up form's choice of a deck, by its pictures.

import { token } from "./cards.js";
import { byId, element, reconcile, whenPressed } from "./dom.js";
import { Maker } from "./maker.js";
import { printDeck } from "./paper.js";
import { listDecks, removeDeck } from "./shelf.js";
import { label } from "./words.js";

const CARDS_SHOWN = 3;

export class Picker {
  #decks = [];
  #name = null;
  #tell;

  /** `tell` shows a fault in the form. */
  constructor(tell) {
    this.#tell = tell;
    const maker = new Maker((decks, name) => this.#takeSaved(decks, name));
    byId("decks").addEventListener("change", ({ target }) => this.#choose(target.value));
    whenPressed(byId("make-deck"), () => maker.open());
    whenPressed(byId("change-deck"), () => maker.open(this.#deck));
    whenPressed(byId("print-deck"), () => printDeck(this.#deck));
    whenPressed(byId("remove-deck"), () => this.#remove());
  }

  get name() {
    return this.#name;
  }

  get #deck() {
    return this.#decks.find(({ name }) => name === this.#name);
  }

  /** The decks are fetched anew each time, as their language or the shelf may have changed. */
  show(name) {
    this.#choose(name);
    return this.#take(listDecks());
  }

  async #take(fetching) {
    try {
      this.#decks = await fetching;
      this.#choose(this.#deck ? this.#name : this.#decks[0].name);
    } catch (fault) {
      this.#tell(fault.message);
    }
  }

  #choose(name) {
    this.#name = name;
    byId("print-deck").hidden = !this.#deck;
    byId("change-deck").hidden = byId("remove-deck").hidden = !this.#deck?.own;
    reconcile(byId("decks"), this.#decks, (deck) => deck, drawTile, (tile, deck) => (tile.control.checked = deck.name === name));
  }

  #takeSaved(decks, name) {
    this.#decks = decks;
    this.#choose((decks.find((deck) => deck.own && deck.name === name) ?? decks.at(-1)).name);
    byId("decks").querySelector(":checked").focus();
  }

  async #remove() {
    if (!confirm(label("really_remove", this.#deck))) return;
    await this.#take(removeDeck(this.#name));
    byId("decks").querySelector(":checked").focus();
  }
}

function drawTile(deck) {
  const shown = deck.cards.slice(0, CARDS_SHOWN).map((_, place) => token(place, deck));
  return element(
    "label",
    { class: "deck" },
    element("input", { type: "radio", name: "deck", value: deck.name }),
    element("span", { class: "sample" }, ...shown),
    element("bdi", {}, deck.title),
  );
}
