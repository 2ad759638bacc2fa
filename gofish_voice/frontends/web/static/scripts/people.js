// Who is here and who is away, what can be done about it, and for the host one seat's code at a time.

import { button, byId, element, reconcile, redraw, setText, showOnly, whenSubmitted } from "./dom.js";
import { avatar, picture } from "./pictures.js";
import { label } from "./words.js";

export class People {
  #view = null;
  #invited = null;
  #host;

  /** `host` has attend(offer) and renew(name). */
  constructor(host) {
    this.#host = host;
    whenSubmitted("deal-in", () => {
      const name = byId("newcomer-name").value.trim();
      byId("newcomer-name").value = "";
      if (name) host.attend({ ...this.#view.offers.find((offer) => offer.name === null), name });
    });
  }

  show(view) {
    this.#view = view;
    const { scene, offers, absent = [], invitations = [] } = view;
    const seated = scene.seats.flatMap(({ people }, seat) => people.map((name) => ({ name, seat })));
    const left = scene.seats.flatMap(({ away }) => away.map((name) => ({ name, seat: null })));
    const people = [...seated, ...left].map((person) => ({
      ...person,
      isAbsent: absent.includes(person.name),
      invitation: invitations.find(({ name }) => name === person.name),
      offers: offers.filter(({ name }) => name === person.name),
    }));
    // Someone who left watches the table, with the way back in place of their cards.
    // The others can go on without someone whose phone is away, while the table waits for them.
    const awaited = (scene.phase === "playing" && !scene.choices.length && scene.seats[scene.waitingFor]?.people) || [];
    const skips = offers.filter(({ verb, name }) => verb === "skip-player" && awaited.includes(name) && awaited.every((each) => absent.includes(each)));
    this.#offer(byId("return"), { watcher: offers, seat: skips.slice(0, 1) }[view.role] ?? []);
    const canJoin = offers.some(({ name }) => name === null);
    const watching = invitations.find(({ name }) => name === null);
    showOnly({ people: people.length || canJoin, newcomer: canJoin, watchers: watching });
    redraw(byId("watchers").lastElementChild, watching, () =>
      watching ? [...drawCode(watching, view.address), button({}, () => this.#host.renew(null), label("renew_watch_code"))] : [],
    );
    reconcile(byId("people-list"), people, ({ name }) => name, createRow, (row, person) => this.#update(row, person));
  }

  #update(row, person) {
    const [folder, keys, code] = row.children;
    const { name, seat, offers, invitation } = person;
    const status = statusOf(person);
    const isInvited = Boolean(invitation) && !invitation.taken && name === this.#invited;
    redraw(folder.firstChild, [seat, status], () => [seat === null ? picture("sleeper", "avatar") : avatar({}, seat), label(status, person)]);
    // What can be done about someone unfolds when they go away.
    if (status !== row.status) folder.open = status === "status_absent" || status === "status_left";
    row.status = status;
    this.#offer(folder.lastChild, [...offers, ...(invitation?.taken ? [{ verb: "renew", name }] : [])]);
    this.#offer(keys, invitation && !invitation.taken ? [{ verb: "invite", name }] : []);
    keys.firstChild?.setAttribute("aria-expanded", isInvited);
    redraw(code, isInvited && invitation, () => (isInvited ? drawCode(invitation, this.#view.address) : []));
  }

  #offer(row, actions) {
    reconcile(row, actions, (action) => action, (action) => {
      const key = action.verb === "leave" && action.way ? `leave_${action.way}` : action.verb;
      return button({ class: key === "invite" || key === "join" ? "go" : "" }, () => this.#act(action), label(`person_${key}`, action));
    });
  }

  #act(action) {
    const { verb, name } = action;
    if (verb !== "invite" && verb !== "renew") return this.#host.attend(action);
    this.#invited = verb === "invite" && name === this.#invited ? null : name;
    if (verb === "renew") this.#host.renew(name);
    this.show(this.#view);
    byId("people-list").querySelector(".invitation:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }
}

function statusOf({ seat, isAbsent, invitation }) {
  if (seat === null) return "status_left";
  if (invitation && !invitation.taken) return "status_waiting";
  return isAbsent ? "status_absent" : "status_here";
}

function createRow() {
  const folder = element("details", {}, element("summary"), element("div", { class: "row" }));
  return element("li", {}, folder, element("div", { class: "row" }), element("div", { class: "invitation" }));
}

const drawCode = (invitation, address) => [
  element("img", { src: invitation.picture, alt: label(invitation.name ? "qr_code" : "watch_code", invitation) }),
  element("p", { class: "code" }, invitation.code),
  element("p", {}, label(invitation.name ? "invitation_tip" : "watch_tip", { address })),
  element("a", { class: "button", target: "_blank", href: `/${new URL(invitation.link).hash}` }, label(invitation.name ? "open_seat" : "watch", invitation)),
];
