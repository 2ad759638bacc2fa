// At a high zoom there is room for one thing at a time: the news, then the card, then the player.
// The step is always kept, and the style sheet heeds it only in a window that small.

import { byId, isShown, whenPressed } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { hasMoreNews, turnNewsPage, turnTo } from "./news.js";

const STEPS = ["seats", "news", "card", "player"];

const table = byId("table");
const step = () => table.dataset.step;

export function stepTo(next) {
  keepingFocus(() => {
    table.dataset.step = next;
    byId("back").hidden = next === STEPS[0];
  });
}

/** Follow the player's choice of a card. `isSettling` guards Next against a doubled Enter. */
export function followChoice(hasChosen, isSettling) {
  byId("next").setAttribute("aria-disabled", isSettling);
  if (!hasChosen && step() === "player") stepTo("card");
}

whenPressed(byId("next"), () => {
  if (step() === "news" && hasMoreNews()) turnNewsPage();
  else stepTo(STEPS[STEPS.indexOf(step()) + 1]);
});

whenPressed(byId("back"), () => {
  if (step() === "news" && byId("news").scrollTop > 0) turnTo(null);
  else stepTo(STEPS[STEPS.indexOf(step()) - 1]);
});

// This runs after the card's own handler, which has chosen it.
byId("hand").addEventListener("click", ({ target }) => {
  const isChosen = target.closest(".group")?.getAttribute("aria-pressed") === "true";
  if (!isChosen || !byId("asks").children.length || !isShown(byId("back"))) return;
  stepTo("player");
  (byId("suits").firstElementChild ?? byId("asks").firstElementChild).focus();
});

stepTo("card");
