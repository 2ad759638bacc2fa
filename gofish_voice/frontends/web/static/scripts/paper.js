// A deck as sheets of cards to cut out. They are in the page only for the printer.

import { card, fetchPictures, suitArt, suitClass, usesOpenMoji } from "./cards.js";
import { byId, element } from "./dom.js";
import { picture } from "./pictures.js";
import { label } from "./words.js";

const SUITS = [1, 2, 3, 4];

// Afterwards, the browser's own Print gives the page again.
addEventListener("afterprint", () => byId("paper").replaceChildren());

export async function printDeck(deck) {
  await fetchPictures(deck);
  const cards = deck.cards.flatMap((face) => SUITS.map((suit) => drawCard(suit, { ...deck, cards: [face] })));
  const footer = element("p", {}, element("bdi", {}, deck.title), usesOpenMoji(deck) && element("span", {}, label("credit")));
  byId("paper").replaceChildren(...cards, footer);
  print();
}

/** Each card stands or lies as suits its own face. A pip tells a colour where the ink is all black. */
function drawCard(suit, deck) {
  return element("div", {}, card(0, [suit], deck), deck.coloured && picture(suitArt(suit, deck), `corner ${suitClass(suit, deck)}`));
}
