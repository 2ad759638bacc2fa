// The socket to the table. It comes back by itself, and never queues: a tap made while the table
// was out of reach must not be played later.

import { deviceName, forgetSeat, seatToken, watches } from "./identity.js";
import { words } from "./words.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
// A lost network closes no socket, so the page pings, and counts the pings that go unanswered.
const PING_MS = 1000;
const PINGS_UNTIL_LOST = 3;
const PINGS_UNTIL_REOPENED = 8;

export class Connection {
  #socket = null;
  #retry = null;
  #wait = FIRST_RETRY_MS;
  #unanswered = 0;
  #cursor = { feed: null, seen: 0 };
  #awaited = new Map();
  #requests = 0;
  #wasSpeaking = false;
  #page;

  /** `page` has update(message), refused(text), lost(), found() and isSpeaking(). */
  constructor(page) {
    this.#page = page;
  }

  start() {
    addEventListener("hashchange", () => this.#hello());
    // A phone that slept may hold a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    addEventListener("online", () => this.#open());
    setInterval(() => this.#watch(), PING_MS);
    this.#open();
  }

  /** Whether the message went out. */
  send(type, fields = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ type, ...fields }));
    return true;
  }

  /** The table holds its nudges and its microphone while a page speaks. */
  reportSpeech() {
    if (this.#page.isSpeaking() !== this.#wasSpeaking) this.#ping();
  }

  /** The address of a line's sound, or null if the server has no voice. */
  clip(line) {
    const id = ++this.#requests;
    return new Promise((resolve) => (this.send("speak", { id, ...line }) ? this.#awaited.set(id, resolve) : resolve(null)));
  }

  /** Give up this phone's seat, or stop watching, and ask for a code. */
  leave() {
    this.send("leave");
    forgetSeat();
    this.#hello();
  }

  /** Hang up, and ask for everything afresh on the next connection. */
  suspend() {
    this.#close();
    this.#cursor = { feed: null, seen: 0 };
  }

  #watch() {
    if (document.hidden) return;
    if (this.#unanswered >= PINGS_UNTIL_REOPENED) return this.#open();
    if (this.#unanswered++ >= PINGS_UNTIL_LOST) this.#page.lost();
    this.#ping();
  }

  #ping() {
    this.#wasSpeaking = this.#page.isSpeaking();
    this.send("ping", { speaking: this.#wasSpeaking });
  }

  #open() {
    this.#close();
    this.#socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket.onopen = () => this.#hello();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => {
      this.#close();
      this.#retry = setTimeout(() => this.#open(), this.#wait);
      this.#wait = Math.min(this.#wait * 2, LAST_RETRY_MS);
      this.#page.lost();
    };
  }

  #close() {
    clearTimeout(this.#retry);
    this.#unanswered = 0;
    for (const resolve of this.#awaited.values()) resolve(null);
    this.#awaited.clear();
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #hello() {
    const about = { token: seatToken(), watch: watches(), device: deviceName(), language: words.language };
    this.send("hello", { ...about, ...this.#cursor });
  }

  #receive(message) {
    [this.#wait, this.#unanswered] = [FIRST_RETRY_MS, 0];
    if (message.type === "refused") this.#page.refused(message.text);
    if (message.type === "joined") location.replace(`#seat=${message.token}`);
    if (message.type === "sound") {
      this.#awaited.get(message.id)?.(message.address);
      this.#awaited.delete(message.id);
    }
    if (message.type === "update") {
      const feed = message.feed ?? null;
      const before = feed === this.#cursor.feed ? this.#cursor.seen : 0;
      this.#cursor = { feed, seen: message.lines.at(-1)?.id ?? before };
      this.#page.update(message);
    }
    this.#page.found();
  }
}
