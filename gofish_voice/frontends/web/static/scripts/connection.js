// The way to the table: an event stream in, and a request for each message out. It comes back by
// itself, and keeps nothing to send later: a tap made while the table was out of reach is lost.

import { deviceName, keepSeat, seatTokens } from "./identity.js";
import { recall, remember } from "./memory.js";
import { words } from "./words.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
// A lost network ends no stream, so the page pings, and counts the pings that go unanswered.
const PING_MS = 1000;
const PINGS_UNTIL_LOST = 3;
const PINGS_UNTIL_REOPENED = 8;
const GONE = 410;

// The last line that a seat has had is remembered through a reload.
const seenKey = () => `seen ${seatTokens()[0] ?? ""}`;

export class Connection {
  #stream = null;
  #id = null;
  #requests = new AbortController();
  #lastSent = Promise.resolve();
  #retry = null;
  #wait = FIRST_RETRY_MS;
  #unanswered = 0;
  #feed = null;
  #seen = 0;
  #holdsSeat = false;
  #wasSpeaking = false;
  #page;

  /** `page` has update(message), refused(text), hush(), lost(), found() and isSpeaking(). */
  constructor(page) {
    this.#page = page;
  }

  start() {
    addEventListener("hashchange", () => this.hello());
    // A seat that is out of sight hangs up, and so is told on its return what it missed. That also
    // spares the six connections that a browser allows to one server.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#holdsSeat && this.#close() : this.#open()));
    addEventListener("online", () => this.#open());
    setInterval(() => this.#watch(), PING_MS);
    this.#open();
  }

  /** Whether the message is on its way. Messages reach the table in the order that they are sent. */
  send(type, fields = {}) {
    if (!this.#id) return false;
    this.#lastSent = this.#lastSent.then(this.#messagePoster(type, fields)).then((reply) => reply?.type === "refused" && this.#page.refused(reply.text));
    return true;
  }

  /** What the server makes of the sound so far. `about` says which listening it belongs to. */
  sendSound(samples, about) {
    return this.#poster(samples, `?${new URLSearchParams(about)}`)();
  }

  /** The table holds its nudges and its microphone while a page speaks. */
  reportSpeech() {
    if (this.#page.isSpeaking() !== this.#wasSpeaking) this.#ping();
  }

  /** The address of a line's sound or of an effect, or null if the server cannot make it. */
  async clip(line) {
    return (await this.#messagePoster("speak", line)())?.address ?? null;
  }

  /** Put this phone's seat away, or stop watching, and ask for a code. */
  leave() {
    keepSeat(null);
    this.hello();
  }

  /** Hang up, and ask for everything afresh on the next connection. */
  suspend() {
    this.#close();
    this.#feed = null;
  }

  #messagePoster(type, fields) {
    return this.#poster(JSON.stringify({ type, ...fields }));
  }

  /** A function that posts on today's connection and gives the reply, or null if there was none. */
  #poster(body, query = "") {
    const [id, { signal }] = [this.#id, this.#requests];
    return async () => {
      if (!id) return null;
      try {
        // Under the page's own policy, some browsers would send no origin.
        const response = await fetch(`/messages/${id}${query}`, { method: "POST", body, signal, referrerPolicy: "same-origin" });
        if (response.status !== GONE) return await response.json();
      } catch {
        // Opening the stream again shows whether the table is still there.
      }
      if (!signal.aborted) this.#broken();
      return null;
    };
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
    this.#stream = new EventSource("/events");
    this.#stream.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#stream.onerror = () => this.#broken();
  }

  #broken() {
    this.#close();
    if (document.hidden && this.#holdsSeat) return;
    this.#retry = setTimeout(() => this.#open(), this.#wait);
    this.#wait = Math.min(this.#wait * 2, LAST_RETRY_MS);
    this.#page.lost();
  }

  #close() {
    clearTimeout(this.#retry);
    this.#stream?.close();
    this.#requests.abort();
    [this.#id, this.#unanswered, this.#requests] = [null, 0, new AbortController()];
  }

  /** Say who this page is, and which languages it would like. */
  hello() {
    const tokens = seatTokens();
    const seen = this.#feed ? this.#seen : (recall(seenKey()) ?? 0);
    const wanted = [recall("language"), ...navigator.languages].filter(Boolean).slice(0, 10);
    this.send("hello", { tokens, device: deviceName(), language: words.language, wanted, feed: this.#feed, seen });
  }

  #receive(message) {
    [this.#wait, this.#unanswered] = [FIRST_RETRY_MS, 0];
    if (message.type === "opened") {
      this.#id = message.id;
      return this.hello();
    }
    if (message.type === "hush") this.#page.hush();
    if (message.type === "update") {
      if (message.token) keepSeat(message.token);
      this.#seen = message.lines.at(-1)?.id ?? (message.feed === this.#feed ? this.#seen : 0);
      [this.#feed, this.#holdsSeat] = [message.feed ?? null, message.role === "seat"];
      if (message.lines.length) remember(seenKey(), this.#seen);
      this.#page.update(message);
    }
    this.#page.found();
  }
}
