// The choice of a language. A phone's is its own, and the computer's page chooses the table's.

import { languages } from "./data.js";
import { element } from "./dom.js";
import { recall, remember } from "./memory.js";
import { words } from "./words.js";

export class LanguageChoice {
  #lists = document.querySelectorAll("select.languages");
  #isOwn = false;
  #ask;

  /** `ask` is given a language's code. The server answers with that language's words. */
  constructor(ask) {
    this.#ask = ask;
    for (const list of this.#lists) {
      list.append(...Object.entries(languages).map(([code, name]) => element("option", { value: code, lang: code }, name)));
      list.addEventListener("change", () => {
        if (this.#isOwn) remember("language", list.value);
        ask(list.value);
      });
    }
  }

  /** The phone's choice goes with it to each seat that it takes, and outlasts a restart. */
  follow(view, before) {
    for (const list of view.words || !before ? this.#lists : []) list.value = words.language;
    this.#isOwn = ["seat", "stranger"].includes(view.role);
    const chosen = recall("language");
    if (!this.#isOwn || !(chosen in languages) || chosen === words.language) return;
    if (!view.feed || view.feed !== before?.feed) this.#ask(chosen);
    else if (view.words) remember("language", words.language); // The player typed for another.
  }
}
