// Light or dark: this screen's own choice, else the game's theme setting, else the system's.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let chosen = recall("theme");
let ofGame = null;

export function followTheme(theme) {
  // Saying "dark theme" is newer than any tick.
  if (ofGame !== null && theme !== ofGame) choose(null);
  ofGame = theme;
  apply();
}

function choose(theme) {
  chosen = theme;
  remember("theme", theme);
}

function apply() {
  const theme = chosen ?? ofGame;
  const dark = theme === "dark" || (theme !== "light" && systemIsDark.matches);
  document.documentElement.classList.toggle("dark", dark);
  byId("dark").checked = dark;
}

byId("dark").addEventListener("change", (event) => {
  choose(event.target.checked ? "dark" : "light");
  apply();
});
systemIsDark.addEventListener("change", apply);
apply();
