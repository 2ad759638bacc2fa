// The deck editor. After every change, the server says how each card will look and be said.

import { CardRow } from "./card-row.js";
import { limits } from "./data.js";
import { button, byId, element, setText, whenPressed } from "./dom.js";
import { previewDeck, saveDeck, sendPhoto } from "./shelf.js";
import { label } from "./words.js";

const LIMITS = { fewest: limits.cards[0], most: limits.cards[1], each: limits.photo / 1e6, list: limits.list / 1e3 };

export class Maker {
  #rows = [];
  #oldName = "";
  #language = "";
  #isChanged = false;
  #rowForPhoto = null;
  #work = Promise.resolve();

  /** `saved` is given all the decks, and the name of this one. */
  constructor(saved) {
    byId("deck-name").maxLength = limits.letters;
    whenPressed(byId("add-words"), () => this.#inTurn(() => this.#addWords()));
    whenPressed(byId("add-list"), () => byId("list-file").click());
    whenPressed(byId("add-photos"), () => byId("photo-files").click());
    this.#whenChosen("list-file", ([file]) => this.#addList(file));
    this.#whenChosen("photo-files", (files) => this.#addPhotos(files));
    this.#whenChosen("photo-file", async ([file]) => this.#rowForPhoto.setPicture(await send(file)));
    whenPressed(byId("save-deck"), () => this.#inTurn(() => byId("maker").open && this.#save(saved)));
    whenPressed(byId("cancel-maker"), () => this.#mayClose() && byId("maker").close());
    byId("maker").addEventListener("cancel", (event) => this.#mayClose() || event.preventDefault());
    byId("maker").addEventListener("input", () => (this.#isChanged = true));
  }

  /** With an own `deck` to change, or with none for a new one. */
  open(deck) {
    this.#oldName = byId("deck-name").value = deck?.name ?? "";
    this.#language = deck?.language ?? "";
    this.#rows = [];
    for (const id of ["card-rows", "deck-question", "maker-status", "maker-fault"]) byId(id).replaceChildren();
    byId("deck-words").value = "";
    this.#append(structuredClone(deck?.given ?? []));
    this.#isChanged = false;
    setText(byId("maker-title"), label(deck ? "change_deck" : "make_deck"));
    setText(byId("deck-limits"), label("deck_limits", LIMITS));
    byId("maker").showModal();
    if (deck) this.#inTurn(() => this.#preview());
  }

  #mayClose() {
    return !this.#isChanged || confirm(label("really_leave_deck"));
  }

  /** One job at a time, so that an answer always fits the rows that it was asked about. */
  #inTurn(job) {
    this.#work = this.#work.then(() => fault("")).then(job).catch((error) => fault(error.message));
  }

  #whenChosen(id, take) {
    byId(id).addEventListener("change", ({ target }) => {
      const files = [...target.files];
      target.value = "";
      if (files.length) this.#inTurn(() => take(files));
    });
  }

  #append(cards) {
    const actions = {
      changed: (row) => {
        this.#isChanged = true;
        this.#inTurn(async () => (await this.#preview()) && tell(row.said));
      },
      remove: (row) => this.#remove(row),
      choosePhoto: (row) => {
        this.#rowForPhoto = row;
        byId("photo-file").click();
      },
    };
    const rows = cards.map((given) => new CardRow(given, actions));
    this.#rows.push(...rows);
    byId("card-rows").append(...rows.map(({ node }) => node));
    this.#number();
    this.#isChanged ||= rows.length > 0;
    return rows;
  }

  #remove(row) {
    const place = this.#rows.indexOf(row);
    this.#rows.splice(place, 1);
    row.node.remove();
    this.#isChanged = true;
    this.#number();
    ((this.#rows[place] ?? this.#rows.at(-1))?.word ?? byId("deck-words")).focus();
    tell(label("card_removed", { word: row.given.word, count: this.#rows.length }));
    this.#inTurn(() => this.#preview());
  }

  #number() {
    this.#rows.forEach((row, index) => row.number(index + 1));
  }

  /** Shows the cards, with any that `adding` brings. Gives false for a question or a fault. */
  async #preview(adding = {}) {
    const rows = [...this.#rows];
    const sent = rows.map(({ given }) => JSON.stringify(given));
    const reply = await previewDeck({ language: this.#language, cards: rows.map(({ given }) => given), ...adding });
    rows.forEach(({ word }, index) => word.setAttribute("aria-invalid", index === reply.card));
    if (reply.fault) throw new Error(reply.fault);
    if (reply.question) return this.#ask(reply, adding);
    this.#language = reply.language;
    [...rows, ...this.#append(reply.added)].forEach((row, index) => {
      const isChangedSince = index < sent.length && JSON.stringify(row.given) !== sent[index];
      if (reply.cards[index] && !isChangedSince) row.show(reply.cards[index], reply.genders, reply.language);
    });
    this.#number();
    if (!adding.words && !adding.file) return true;
    if (adding.words === byId("deck-words").value) byId("deck-words").value = "";
    tell([label("cards_added", { count: this.#rows.length }), ...reply.notes].join(" "));
    this.#rows[rows.length]?.node.scrollIntoView({ block: "nearest" });
    return true;
  }

  #ask({ question, name, choices }, adding) {
    const answer = (key) => {
      byId("deck-question").replaceChildren();
      byId("add-words").focus();
      this.#inTurn(() => this.#preview({ ...adding, answers: { ...adding.answers, [name]: key } }));
    };
    const buttons = choices.map(([key, text]) => button({}, () => answer(key), text));
    byId("deck-question").replaceChildren(element("fieldset", {}, element("legend", {}, question), ...buttons));
    buttons[0].focus();
    return false;
  }

  #addWords() {
    const { value: words } = byId("deck-words");
    byId("deck-question").replaceChildren();
    return words.trim() ? this.#preview({ words }) : byId("deck-words").focus();
  }

  async #addList(file) {
    if (file.size > limits.list) throw new Error(label("big_list", { ...LIMITS, file: file.name }));
    const bytes = new Uint8Array(await file.arrayBuffer());
    byId("deck-name").value ||= stemOf(file).slice(0, limits.letters);
    await this.#preview({ file: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  }

  /** A photo that cannot be used is named, and the others are still added. */
  async #addPhotos(files) {
    if (this.#rows.length + files.length > LIMITS.most) throw new Error(label("many_photos", LIMITS));
    const [cards, faults] = [[], []];
    tell(label("adding_photos"));
    for (const file of files) {
      // A name with a number in it is a camera's, and no word.
      const word = /\d/.test(file.name) ? "" : stemOf(file);
      await send(file).then((picture) => cards.push({ word, picture }), (error) => faults.push(error.message));
    }
    const rows = this.#append(cards);
    (rows.find(({ given }) => !given.word) ?? rows[0])?.word.focus();
    tell(label("cards_added", { count: this.#rows.length }));
    await this.#preview().catch((error) => faults.push(error.message));
    fault(faults.join(" "));
  }

  /** Words that are still in the box are shown as cards first. */
  async #save(saved) {
    if (byId("deck-words").value.trim()) return this.#addWords();
    const unnamed = this.#rows.findIndex(({ given }) => !given.word);
    if (unnamed >= 0) {
      this.#rows[unnamed].word.focus();
      throw new Error(label("no_card_word", { number: unnamed + 1 }));
    }
    await this.#preview().catch((error) => {
      byId("card-rows").querySelector('[aria-invalid="true"]')?.focus();
      throw error;
    });
    const name = byId("deck-name").value.trim().replace(/\s+/g, " ");
    if (!name) byId("deck-name").focus();
    const decks = await saveDeck({ name, old_name: this.#oldName, language: this.#language, cards: this.#rows.map(({ given }) => given) });
    byId("maker").close();
    saved(decks, name);
  }
}

async function send(file) {
  if (file.size > limits.photo) throw new Error(label("big_photo", { ...LIMITS, file: file.name }));
  return sendPhoto(file);
}

const stemOf = (file) => file.name.replace(/\.\w+$/, "").replaceAll("_", " ");
const tell = (text) => setText(byId("maker-status"), text);
const fault = (text) => setText(byId("maker-fault"), text);
