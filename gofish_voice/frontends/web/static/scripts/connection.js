// The socket to the table. It comes back by itself, and never queues: a tap made while the table
// was out of reach must not be played later.

import { recall, remember } from "./memory.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];

export class Connection {
  #socket = null;
  #retry = null;
  #wait = FIRST_RETRY_MS;
  #cursor = { feed: null, seen: 0 };
  #listener;

  /** `listener` has update(message), refused(text) and lost(). */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("hashchange", () => this.#hello());
    // A phone that slept may hold a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    addEventListener("online", () => this.#open());
    this.#open();
  }

  /** Whether the message went out. */
  send(type, fields = {}) {
    if (this.#socket.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ type, ...fields }));
    return true;
  }

  #open() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket.onopen = () => this.#hello();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => {
      this.#retry = setTimeout(() => this.#open(), this.#wait);
      this.#wait = Math.min(this.#wait * 2, LAST_RETRY_MS);
      this.#listener.lost();
    };
  }

  #hello() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const watch = fragment.has("table");
    // The serving computer's bare address is its own page, whatever seats its other tabs hold.
    const isPhone = !LOOPBACK_NAMES.includes(location.hostname);
    const token = fragment.get("seat") ?? (isPhone && !watch ? recall("token") : null);
    if (token && isPhone) remember("token", token);
    this.send("hello", { token, watch, ...this.#cursor });
  }

  #receive(message) {
    this.#wait = FIRST_RETRY_MS;
    if (message.type === "refused") return this.#listener.refused(message.text);
    if (message.type === "joined") return location.replace(`#seat=${message.token}`);
    const feed = message.feed ?? null;
    const before = feed === this.#cursor.feed ? this.#cursor.seen : 0;
    this.#cursor = { feed, seen: message.lines.at(-1)?.id ?? before };
    this.#listener.update(message);
  }
}
