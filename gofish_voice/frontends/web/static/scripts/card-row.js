// One card in the deck editor: how it will look and be said, and the fields that change it.

import { card } from "./cards.js";
import { limits } from "./data.js";
import { button, element, setText } from "./dom.js";
import { picture } from "./pictures.js";
import { label } from "./words.js";

const KINDS = ["thing", "name", "word"];
const NO_PICTURE = "-";

let rowsMade = 0;

export class CardRow {
  #fields = {};
  #face = element("span", { class: "face" });
  #said = element("p", { class: "said", id: `said-${++rowsMade}` });
  #more = element("summary");
  #remove;
  #changed;

  /** `given` holds only what a person has settled. The server works out the rest. */
  constructor(given, { changed, remove, choosePhoto }) {
    this.given = given;
    this.#changed = changed;
    this.#remove = button({ class: "round remove" }, () => remove(this), picture("cross"));
    const kinds = KINDS.map((kind) => element("option", { value: kind }, label(`card_${kind}`)));
    const text = (value = "") => Object.assign(element("input", { maxlength: limits.letters, autocapitalize: "off" }), { value });
    const others = text(given.others?.join(", "));
    others.removeAttribute("maxlength");
    const details = element(
      "div",
      { class: "card-fields" },
      this.#field("kind", element("select", {}, ...kinds)),
      this.#field("plural", text()),
      this.#field("gender", element("select")),
      this.#field("others", others),
      this.#field("pronounced", text(given.pronounced)),
      this.#field("picture", text()),
      button({}, () => choosePhoto(this), label("card_photo")),
      button({}, () => this.setPicture(NO_PICTURE), label("card_no_picture")),
    );
    this.#field("word", text(given.word));
    this.word.setAttribute("aria-describedby", this.#said.id);
    this.node = element("li", {}, this.#face, this.word, this.#remove, this.#said, element("details", {}, this.#more, details));
    if (given.picture) this.#draw({ word: "", picture: given.picture.startsWith("photo-") && given.picture });
  }

  get word() {
    return this.#fields.word;
  }

  get said() {
    return this.#said.textContent;
  }

  setPicture(name) {
    this.given.picture = name;
    this.#fields.picture.value = "";
    this.#changed(this);
  }

  number(number) {
    this.word.placeholder = label("card_number", { number });
    this.word.setAttribute("aria-label", this.word.placeholder);
    this.#remove.setAttribute("aria-label", label("remove_card", { number, word: this.given.word }));
    setText(this.#more, label("card_more", { number }));
  }

  /** `made` is the server's card. A field that is being typed in is left alone. */
  show(made, genders, language) {
    const { gender, plural } = this.#fields;
    if (gender.length !== genders.length) gender.replaceChildren(...genders.map((name, value) => element("option", { value }, name)));
    for (const name of ["word", "kind", "plural", "gender"]) if (!this.#fields[name].isBeingTyped) this.#fields[name].value = made[name];
    this.given.word = made.word;
    plural.parentNode.hidden = made.kind !== "thing";
    gender.parentNode.hidden = made.kind !== "thing" || !genders.length;
    this.#draw(made);
    this.#said.replaceChildren(element("bdi", { lang: language }, made.said), ". ", label(made.picture ? (made.picture.startsWith("photo-") ? "has_photo" : "has_picture") : "has_print"));
  }

  #draw({ word, picture }) {
    this.#face.replaceChildren(card(0, [], { cards: [{ word: word || "?", picture }], coloured: true }));
  }

  #field(name, control) {
    this.#fields[name] = control;
    control.addEventListener("input", () => (control.isBeingTyped = true));
    control.addEventListener("change", () => {
      control.isBeingTyped = false;
      this.#set(name, control.value.trim());
      this.#changed(this);
    });
    return name === "word" ? control : element("label", {}, label(`field_${name}`), control);
  }

  /** What was worked out from the old value is worked out again. */
  #set(name, value) {
    const { given } = this;
    const isOwnPicture = given.picture?.startsWith("photo-") || this.#fields.picture.value;
    const stale = { word: ["plural", "one", "gender", !isOwnPicture && "picture"], kind: ["plural", "one"], gender: ["one"] };
    for (const other of stale[name] ?? []) delete given[other];
    if (name === "plural") given.kind = "thing";
    if (name === "others") given.others = value.split(",").map((each) => each.trim()).filter(Boolean);
    else given[name] = name === "gender" ? Number(value) : value;
  }
}
