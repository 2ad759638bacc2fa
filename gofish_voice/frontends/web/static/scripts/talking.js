// The talk button: one press for one utterance, or listening for the whole of this page's turn.
// The sound goes to the family's computer, which says in `hearing` events what it makes of it.

import { limits, listens } from "./data.js";
import { byId, setText, showOnly, whenPressed } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Microphone } from "./microphone.js";
import { label } from "./words.js";

const ENDINGS = ["heard", "late", "ended", "failed"];
const FAULTS = { NotAllowedError: "microphone_denied", SecurityError: "microphone_denied", NotFoundError: "microphone_missing" };
const NOTICE_MS = 4000;

export class Talking {
  #microphone = new Microphone({ block: (samples) => this.#queue(samples), unplugged: () => this.#fail("microphone_missing") });
  #handsFree = byId("hands-free");
  #view = null;
  #session = null;
  #count = 0;
  #restsAt = null; // The question at which hands-free listening was stopped, or ran out.
  #lastLine = null;
  #fading = null;
  #connection;
  #page;

  /** `page` has isSpeaking(), hush() and note(text). */
  constructor(connection, page) {
    [this.#connection, this.#page] = [connection, page];
    this.#handsFree.checked = recall("handsFree") ?? false;
    this.#handsFree.addEventListener("change", () => {
      remember("handsFree", this.#handsFree.checked);
      this.#restsAt = null;
      // The browser asks its question now, while a grown-up is looking at the menu.
      if (this.#handsFree.checked) this.#microphone.open().catch((fault) => this.#fail(FAULTS[fault.name]));
      else this.stop();
      this.reconsider();
    });
    whenPressed(byId("talk"), () => this.#press());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.stop() : this.reconsider()));
  }

  follow(view) {
    this.#view = view;
    this.#lastLine = view.lines.at(-1)?.id ?? this.#lastLine;
    showOnly({ talk: this.#isOffered, "hands-free-choice": this.#isOffered && !view.scene.talkKey });
    if (!this.#isOffered) return this.stop();
    const hasMovedOn = ["moment", "promptId"].some((part) => this.#session?.[part] !== view.scene[part]);
    if (this.#session?.handsFree && (hasMovedOn || !this.#isAwaited)) this.#end();
    // An answer may yet be on its way, so only a cover wipes what was heard.
    if (view.scene.phase === "covered" && !this.#session) this.#show(null);
    this.reconsider();
  }

  /** Start hands-free listening if it is due. Call it when the page has finished speaking. */
  reconsider() {
    if (!this.#isHandsFree || this.#session || document.hidden || this.#page.isSpeaking() || this.#restsAt === this.#question) return;
    if (this.#isAwaited) this.#start(true);
  }

  /** The server's account of this page's listening. */
  hear({ number, state, text }) {
    const session = this.#session;
    if (number !== session?.number) return;
    if (!ENDINGS.includes(state)) return this.#show(state, text);
    this.#restsAt = this.#question;
    this.#end();
    if (state === "failed") return this.#fail("microphone_failed");
    const isUnwanted = session.handsFree ? state !== "heard" : session.isFinishing && state === "ended";
    if (!isUnwanted) this.#show(state, text);
  }

  stop() {
    this.#end();
    this.#microphone.close();
  }

  get #isOffered() {
    // A browser has no microphone for a page that came unencrypted from another computer.
    return listens && isSecureContext && Boolean(this.#view?.scene) && ["shared", "seat"].includes(this.#view.role);
  }

  get #isAwaited() {
    const { targets, choices, phase } = this.#view.scene;
    return targets.length + choices.length > 0 && !["paused", "resting"].includes(phase);
  }

  /** Where the game wants a key before speech, a screen reader may be speaking unknown to the page. */
  get #isHandsFree() {
    return this.#isOffered && this.#handsFree.checked && !this.#view.scene.talkKey;
  }

  /** Changes with each line, since a reply such as the score leaves the same question standing. */
  get #question() {
    return `${this.#view.scene.moment} ${this.#lastLine}`;
  }

  #press() {
    const session = this.#session;
    if (session?.isOpen && !session.isFinishing) {
      session.isFinishing = true;
      this.#connection.request("finish");
    } else if (session) {
      this.#restsAt = this.#question;
      this.#end();
    } else {
      this.#start(false);
      this.#page.hush();
    }
  }

  async #start(handsFree) {
    const { moment, promptId } = this.#view.scene;
    const session = { number: ++this.#count, handsFree, moment, promptId, blocks: [] };
    this.#session = session;
    byId("talk").setAttribute("aria-pressed", true);
    try {
      await this.#microphone.open();
    } catch (fault) {
      return this.#fail(FAULTS[fault.name]);
    }
    if (session !== this.#session) return;
    const reply = await this.#connection.request("listen", { number: session.number, handsFree, moment, promptId });
    if (session !== this.#session) return;
    session.isOpen = true;
    if (reply?.type === "refused") this.#giveUp(reply.text);
  }

  /** One request at a time, so that the sound arrives in order. */
  async #queue(samples) {
    const session = this.#session;
    if (!session?.isOpen) return;
    // What was begun before a second press is heard out against silence.
    session.blocks.push(session.isFinishing ? new Int16Array(samples.length) : samples);
    if (session.isSending) return;
    session.isSending = true;
    while (session.blocks.length && session === this.#session) {
      const most = Math.floor(limits.sound / samples.byteLength);
      if (session.blocks.length > 4 * most) return this.#giveUp(label("microphone_slow"));
      const reply = await this.#connection.sendSound(new Blob(session.blocks.splice(0, most)));
      if (reply?.type === "refused" && session === this.#session) this.#giveUp(reply.text);
    }
    session.isSending = false;
  }

  #giveUp(text) {
    this.#restsAt = this.#question;
    this.#end();
    this.#page.note(text);
  }

  #fail(key = "microphone_busy") {
    this.#handsFree.checked = false;
    this.stop();
    this.#page.note(label(key));
  }

  #end() {
    if (!this.#session) return;
    this.#session = null;
    byId("talk").setAttribute("aria-pressed", false);
    this.#show(null);
    if (!this.#isHandsFree) this.#microphone.close();
  }

  #show(state, text) {
    clearTimeout(this.#fading);
    byId("talk").dataset.state = byId("hearing").dataset.state = state ?? "";
    setText(byId("hearing"), state ? label(`hearing_${state}`, { text }) : "");
    if (ENDINGS.includes(state)) this.#fading = setTimeout(() => this.#show(null), NOTICE_MS);
  }
}
