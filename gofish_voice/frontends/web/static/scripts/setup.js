// The set-up form. It only gathers a plan: whether that makes a game is for the server to say.

import { kidsRules, limits, standardRules } from "./data.js";
import { button, byId, element, reconcile, setText, unseen, whenPressed, whenSubmitted } from "./dom.js";
import { Picker } from "./picker.js";
import { avatar, picture } from "./pictures.js";
import { label, words } from "./words.js";

const [FEWEST, MOST] = limits.seats;

const usualLevel = (kids) => (kids ? "easy" : "medium");
const usualHands = (kids) => (kids ? "open" : "private");
const usualDeck = (kids) => (kids ? "animals" : "playing");
const countPeople = (players) => players.filter(({ level }) => !level).length;

export class Setup {
  #fields = new Map();
  #lineup = byId("lineup");
  #picker = new Picker((fault) => setText(byId("setup-fault"), fault));
  #say;

  /** `say` sends words to the table. */
  constructor({ deal, say }) {
    this.#say = say;
    whenPressed(byId("add-player"), () => this.#addPlayer(this.#newComputer()).querySelector("input").focus());
    whenSubmitted("setup", () => this.#check() && deal(this.#plan()));
  }

  /** A yes-or-no question that comes before the deal stands above the form. */
  ask({ prompt, choices = [] }) {
    byId("setup-question").hidden = !choices.some(({ verb }) => verb === "no");
    setText(byId("setup-prompt"), prompt ?? "");
    reconcile(byId("setup-choices"), choices, (choice) => choice, ({ label, phrase }) => button({}, () => this.#say(phrase), label));
  }

  /** The same form in another language, with all that has been entered. */
  reword() {
    const values = [...this.#fields].map(([name, field]) => [name, field.type === "checkbox" ? field.checked : field.value]);
    this.#draw(this.#players(), Object.fromEntries(values), this.#picker.name);
  }

  /** What the last deal settled by itself was nobody's choice, so it is not carried over. */
  fill({ players, rules, kids, hands, cards, ranks, practice }, wasDealt) {
    const isChosen = hands && (!wasDealt || countPeople(players) > 1);
    this.#draw(players, { ...rules, ranks, kids, practice, hands: isChosen ? hands : usualHands(kids) }, cards);
    if (wasDealt && (kids || rules.go_again)) this.#set({ go_again: null });
  }

  #draw(players, values, deck) {
    this.#picker.show(deck);
    this.#createOptions();
    this.#set(values);
    this.#lineup.replaceChildren();
    for (const player of players.length ? players : [{ name: "", level: null }]) this.#addPlayer(player);
    if (this.#lineup.children.length < FEWEST) this.#addPlayer(this.#newComputer());
    setText(byId("setup-fault"), "");
  }

  get #isForKids() {
    return this.#fields.get("kids").checked;
  }

  #createOptions() {
    for (const place of ["main-options", "hands-option", "more-options"]) byId(place).replaceChildren();
    for (const [name, option] of Object.entries(words.options)) {
      const [field, node] = createOption(option);
      this.#fields.set(name, field);
      byId(name === "hands" ? "hands-option" : option.picture ? "main-options" : "more-options").append(node);
    }
    this.#fields.get("kids").addEventListener("change", () => this.#suggest(this.#isForKids));
    this.#fields.get("ranks").addEventListener("input", () => this.#set({ fit_deck: false }));
  }

  /** Ticking the children's game fills in its usual rules and level, which can then be changed. */
  #suggest(kids) {
    const differing = Object.keys(kidsRules).filter((name) => kidsRules[name] !== standardRules[name]);
    this.#set(Object.fromEntries(differing.map((name) => [name, (kids ? kidsRules : standardRules)[name]])));
    this.#set({ hands: usualHands(kids) });
    if (this.#picker.name === usualDeck(!kids)) this.#picker.show(usualDeck(kids));
    for (const kind of this.#lineup.querySelectorAll("select")) if (kind.value && !kind.isChosen) kind.value = usualLevel(kids);
  }

  #set(values) {
    for (const [name, field] of this.#fields) {
      if (name in values) field[field.type === "checkbox" ? "checked" : "value"] = values[name] ?? "";
    }
  }

  /** Mark each field that cannot be used, and lead to the first. */
  #check() {
    const names = [...this.#lineup.querySelectorAll("input")];
    const people = this.#players().flatMap(({ name }) => [name, ...name.split("+")]).map(folded);
    const faults = names.map((field, at) => [field, !field.value.trim() && label("no_name", { number: at + 1 })]);
    for (const [name, field] of this.#fields) {
      const [text, option, [low, high] = []] = [field.value.trim(), words.options[name].label, limits[name]];
      if (words.options[name].number) faults.push([field, !isWithin(text, limits[name]) && label("bad_number", { option, low, high })]);
      if (name === "head_start") faults.push([field, text && !people.includes(folded(text)) && label("no_such_player", { name: text })]);
    }
    for (const [field, fault] of faults) field.setAttribute("aria-invalid", Boolean(fault));
    const [field, fault = ""] = faults.find(([, fault]) => fault) ?? [];
    setText(byId("setup-fault"), fault);
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
    return !field;
  }

  #plan() {
    const values = [...this.#fields].map(([name, field]) => [name, valueOf(field)]);
    const { kids, practice, hands, ...rules } = Object.fromEntries(values);
    const players = this.#players();
    for (const name in rules) rules[name] ??= standardRules[name];
    // The two usual decks are a rule's choice, and begin with their simplest cards.
    const deck = this.#picker.name;
    rules.animals = deck === usualDeck(true);
    const cards = deck === usualDeck(rules.animals) ? null : deck;
    return { players, rules, kids, practice, cards, hands: countPeople(players) > 1 ? hands : null };
  }

  #players() {
    return [...this.#lineup.children].map((row) => ({
      name: row.querySelector("input").value.trim(),
      level: row.querySelector("select").value || null,
    }));
  }

  #newComputer() {
    const taken = this.#players().map((player) => player.name.toLowerCase());
    const name = words.computers.find((candidate) => !taken.includes(candidate.toLowerCase()));
    return { name: name ?? "", level: usualLevel(this.#isForKids) };
  }

  #addPlayer({ name, level }) {
    const field = Object.assign(element("input", { spellcheck: false, "aria-describedby": "setup-fault" }), { value: name });
    const kind = Object.assign(createSelect({ "": label("person"), ...words.levels }), { value: level ?? "" });
    const row = element(
      "div",
      { class: "player" },
      element("span"),
      element("label", {}, unseen(""), field),
      element("label", {}, unseen(""), kind),
      button({ class: "round remove" }, () => this.#removePlayer(row), picture("cross")),
    );
    kind.isChosen = Boolean(level) && level !== usualLevel(this.#isForKids);
    kind.addEventListener("change", () => {
      kind.isChosen = true;
      this.#number();
    });
    this.#lineup.append(row);
    this.#number();
    return row;
  }

  #removePlayer(row) {
    const neighbour = row.nextElementSibling ?? row.previousElementSibling;
    row.remove();
    this.#number();
    neighbour.querySelector("input").focus();
  }

  #number() {
    const players = this.#players();
    [...this.#lineup.children].forEach(({ children: [face, name, kind, remove] }, seat) => {
      const place = { number: seat + 1 };
      face.replaceChildren(avatar(players[seat], seat));
      setText(name.firstChild, label("player_name", place));
      name.lastChild.placeholder = label("name");
      setText(kind.firstChild, label("player_kind", place));
      remove.setAttribute("aria-label", label("remove_player", place));
      remove.hidden = players.length <= FEWEST;
    });
    byId("add-player").hidden = players.length >= MOST;
    byId("hands-option").hidden = countPeople(players) < 2;
  }
}

const folded = (name) => name.trim().replace(/\s+/g, " ").normalize().toLowerCase();
const isWithin = (text, [low, high]) => text === "" || (/^\d+$/.test(text) && low <= Number(text) && Number(text) <= high);

function createOption({ label, values, number, empty = "", picture: art }) {
  if (values || number || empty) {
    // A number box would report "1e" as empty.
    const field = values ? createSelect(values) : element("input", { inputmode: number ? "numeric" : "text", placeholder: empty, "aria-describedby": "setup-fault" });
    return [field, element("label", {}, label, field)];
  }
  const field = element("input", { type: "checkbox" });
  return [field, element("label", { class: "tick" }, field, art && picture(art), label)];
}

function createSelect(choices) {
  const entries = Object.entries(choices).map(([value, text]) => element("option", { value }, text));
  return element("select", {}, ...entries);
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type !== "text") return { true: true, false: false }[field.value] ?? (field.value || null);
  const text = field.value.trim();
  return text ? (field.inputMode === "numeric" ? Number(text) : text) : null;
}
