// The set-up form. It only gathers a plan: whether that makes a game is for the server to say.

import { computerNames, kidsRules, levels, limits, options, standardRules } from "./data.js";
import { button, byId, element, label, setText, unseen } from "./dom.js";
import { avatar, picture } from "./pictures.js";

const [FEWEST, MOST] = limits.seats;
const USUAL_LEVEL = "medium";

export class Setup {
  #fields = new Map();
  #lineup = byId("lineup");

  constructor(deal) {
    for (const [name, option] of Object.entries(options)) {
      const [field, node] = createOption(name, option);
      this.#fields.set(name, field);
      byId(option.picture ? "main-options" : "more-options").append(node);
    }
    this.#fields.get("kids").addEventListener("change", (event) => this.#suggest(event.target.checked));
    byId("add-player").addEventListener("click", () => {
      this.#addPlayer(this.#newComputer()).querySelector("input").focus();
    });
    byId("setup").addEventListener("submit", (event) => {
      event.preventDefault();
      setText(byId("setup-fault"), "");
      deal(this.#plan());
    });
  }

  fill({ players, rules, kids, hands }) {
    this.#lineup.replaceChildren();
    for (const player of players.length ? players : [{ name: "", level: null }]) this.#addPlayer(player);
    if (this.#lineup.children.length < FEWEST) this.#addPlayer(this.#newComputer());
    this.#set({ ...rules, kids, hands });
    setText(byId("setup-fault"), "");
  }

  /** Ticking the children's game fills in its usual rules, which can then be changed. */
  #suggest(kids) {
    const differing = Object.keys(kidsRules).filter((name) => kidsRules[name] !== standardRules[name]);
    this.#set(Object.fromEntries(differing.map((name) => [name, (kids ? kidsRules : standardRules)[name]])));
  }

  #set(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.#fields.get(name);
      field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
    }
  }

  #plan() {
    const values = [...this.#fields].map(([name, field]) => [name, valueOf(field)]);
    const { kids, hands, ...rules } = Object.fromEntries(values);
    return { players: this.#players(), rules: { ...rules, ranks: rules.ranks ?? standardRules.ranks }, kids, hands };
  }

  #players() {
    return [...this.#lineup.children].map((row) => ({
      name: row.querySelector("input").value.trim(),
      level: row.querySelector("select").value || null,
    }));
  }

  #newComputer() {
    const taken = this.#players().map((player) => player.name.toLowerCase());
    const name = computerNames.find((candidate) => !taken.includes(candidate.toLowerCase()));
    return { name: name ?? "", level: USUAL_LEVEL };
  }

  #addPlayer({ name, level }) {
    const field = Object.assign(element("input", { autocomplete: "off", spellcheck: false }), { value: name });
    const kind = Object.assign(createSelect({ "": label("person"), ...levels }), { value: level ?? "" });
    const row = element(
      "div",
      { class: "player" },
      element("span"),
      element("label", {}, element("span"), field),
      element("label", {}, unseen(""), kind),
      button({ class: "remove" }, () => this.#removePlayer(row), picture("cross")),
    );
    kind.addEventListener("change", () => this.#number());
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
      setText(kind.firstChild, label("player_kind", place));
      remove.setAttribute("aria-label", label("remove_player", place));
      remove.hidden = players.length <= FEWEST;
    });
    byId("add-player").hidden = players.length >= MOST;
  }
}

function createOption(name, option) {
  if (option.values || option.number) {
    const [min, max] = limits[name] ?? [];
    const field = option.values ? createSelect(option.values) : element("input", { type: "number", min, max });
    return [field, element("label", {}, option.label, field)];
  }
  const field = element("input", { type: "checkbox" });
  return [field, element("label", { class: "tick" }, field, option.picture && picture(option.picture), option.label)];
}

function createSelect(choices) {
  const entries = Object.entries(choices).map(([value, text]) => element("option", { value }, text));
  return element("select", {}, ...entries);
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : Math.round(field.valueAsNumber);
  return field.value || null;
}
