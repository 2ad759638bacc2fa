// A deck as sheets of cards to cut out. They are in the page only for the printer.

import { card, fetchPictures, suitArt, suitClass, usesOpenMoji } from "./cards.js";
import { byId, element } from "./dom.js";
import { picture } from "./pictures.js";
import { label } from "./words.js";

const SUITS = [1, 2, 3, 4];
const CARDS_A_SHEET = 9;

export async function printDeck(deck) {
  await fetchPictures(deck);
  const cards = deck.cards.flatMap((face) => SUITS.map((suit) => drawCard(suit, { ...deck, cards: [face] })));
  const sheets = [];
  while (cards.length) {
    const footer = element("p", {}, element("bdi", {}, deck.title), usesOpenMoji(deck) && element("span", {}, label("credit")));
    sheets.push(element("section", {}, ...cards.splice(0, CARDS_A_SHEET), footer));
  }
  byId("paper").replaceChildren(...sheets);
  print();
}

/** Each card stands or lies as suits its own face. A pip tells a colour where the ink is all black. */
function drawCard(suit, deck) {
  return element("div", {}, card(0, [suit], deck), deck.coloured && picture(suitArt(suit, deck), `corner ${suitClass(suit, deck)}`));
}
