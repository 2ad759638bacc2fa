// Makes a deck from typed words and photos. Only sizes are checked here, to spare a long upload.

import { limits } from "./data.js";
import { button, byId, element, setText, whenPressed, whenSubmitted } from "./dom.js";
import { picture } from "./pictures.js";
import { saveDeck } from "./shelf.js";
import { label } from "./words.js";

const MEGABYTE = 1e6;
const LIMITS = { fewest: limits.cards[0], most: limits.cards[1], each: limits.photo / MEGABYTE, all: limits.upload / MEGABYTE };

export class Maker {
  #list = byId("photos");
  #isSaving = false;

  /** `made` is given all the decks, once the new one is among them. */
  constructor(made) {
    byId("deck-name").maxLength = limits.letters;
    whenPressed(byId("add-photos"), () => byId("photo-files").click());
    byId("photo-files").addEventListener("change", ({ target }) => {
      this.#add([...target.files]);
      target.value = "";
    });
    whenPressed(byId("cancel-maker"), () => byId("maker").close());
    whenSubmitted("maker-form", () => this.#isSaving || this.#save(made));
  }

  open() {
    setText(byId("deck-limits"), label("deck_limits", LIMITS));
    this.#number();
    byId("maker").showModal();
  }

  get #rows() {
    return [...this.#list.children];
  }

  #add(files) {
    const all = [...this.#rows.map((row) => row.file), ...files];
    const big = files.find(({ size }) => size > limits.photo);
    if (big) return tell(label("big_photo", { ...LIMITS, file: big.name }));
    if (all.length > LIMITS.most || all.reduce((sum, { size }) => sum + size, 0) > limits.upload) return tell(label("many_photos", LIMITS));
    const rows = files.map((file) => this.#createRow(file));
    this.#list.append(...rows);
    this.#number();
    tell("");
    rows[0]?.querySelector("input").focus();
  }

  #createRow(file) {
    const preview = element("img", { src: URL.createObjectURL(file), alt: "", loading: "lazy" });
    // Most browsers cannot show HEIC, which the server can read.
    preview.onerror = () => preview.replaceWith(element("small", {}, file.name));
    // A name with a number in it is a camera's, and no word.
    const word = /\d/.test(file.name) ? "" : file.name.replace(/\.\w+$/, "").replaceAll("_", " ");
    const remove = button({ class: "round remove" }, () => this.#remove([row]), picture("cross"));
    const row = element("li", {}, preview, element("input", { value: word, maxlength: limits.letters }), remove);
    return Object.assign(row, { file, address: preview.src });
  }

  #remove(rows) {
    for (const row of rows) {
      URL.revokeObjectURL(row.address);
      row.remove();
    }
    this.#number();
    byId("add-photos").focus();
  }

  #number() {
    this.#rows.forEach(({ children: [, word, remove] }, index) => {
      word.placeholder = label("photo_word", { number: index + 1 });
      word.setAttribute("aria-label", word.placeholder);
      remove.setAttribute("aria-label", label("remove_photo", { number: index + 1 }));
    });
  }

  async #save(made) {
    const words = this.#rows.map((row) => row.querySelector("input"));
    const unnamed = words.findIndex(({ value }) => !value.trim());
    words[unnamed]?.focus();
    if (unnamed >= 0) return tell(label("no_photo_word", { number: unnamed + 1 }));
    const form = new FormData(byId("maker-form"));
    this.#rows.forEach(({ file }, index) => {
      form.append("caption", words[index].value);
      form.append("photo", file, "photo");
    });
    this.#isSaving = true;
    tell(label("saving_deck"));
    try {
      const decks = await saveDeck(form);
      this.#clear();
      made(decks);
    } catch (fault) {
      tell(fault.message);
    }
    this.#isSaving = false;
  }

  #clear() {
    this.#remove(this.#rows);
    tell("");
    byId("maker-form").reset();
    byId("maker").close();
  }
}

const tell = (text) => setText(byId("maker-fault"), text);
