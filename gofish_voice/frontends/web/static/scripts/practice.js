// After a game, which words each person asked for, and how often.

import { token } from "./cards.js";
import { byId, element, redraw } from "./dom.js";

export function showWordCounts({ wordCounts, deck }) {
  byId("word-counts").hidden = !wordCounts.length;
  const drawRow = ([, word, count]) => {
    const rank = Object.keys(deck.cards).find((each) => deck.cards[each].word === word);
    return element("tr", {}, element("th", { scope: "row" }, token(rank, deck), element("bdi", {}, word)), element("td", {}, count));
  };
  const drawTable = (name) =>
    element("table", {}, element("caption", {}, element("bdi", {}, name)), ...wordCounts.filter(([who]) => who === name).map(drawRow));
  redraw(byId("word-tables"), wordCounts, () => [...new Set(wordCounts.map(([name]) => name))].map(drawTable));
}
