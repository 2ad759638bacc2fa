// The talk button: one press for one utterance, or listening for the whole of this page's turn.
// The sound goes to the family's computer, whose replies say what it makes of it.

import { limits, listens } from "./data.js";
import { byId, setText, showOnly, whenPressed } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Microphone } from "./microphone.js";
import { label } from "./words.js";

const ENDINGS = ["heard", "late", "ended"];
const FAULTS = { NotAllowedError: "microphone_denied", SecurityError: "microphone_denied", NotFoundError: "microphone_missing" };
const NOTICE_MS = 4000;
const LOADING_MS = 200;
// A block is a twentieth of a second, in 1,600 bytes.
const MOST_BLOCKS_SENT = limits.sound[0] / 1600;
const MOST_BLOCKS_KEPT = limits.sound[1] * 20;

export class Talking {
  #microphone = new Microphone({ block: (samples) => this.#queue(samples), unplugged: () => this.#fail("microphone_missing") });
  #handsFree = byId("hands-free");
  #view = null;
  #session = null;
  #state = null;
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
    // An ask that was played early may yet be corrected, so its listening goes on.
    if (this.#session?.handsFree && !view.holdsVoices && (hasMovedOn || !this.#isAwaited)) this.#end();
    // An answer may yet be on its way, so only a cover wipes what was heard.
    if (view.scene.phase === "covered" && !this.#session) this.#show(null);
    this.reconsider();
  }

  /** Start hands-free listening if it is due. Call it when the page has finished speaking. */
  reconsider() {
    if (!this.#isHandsFree || this.#session || document.hidden || this.#page.isSpeaking() || this.#restsAt === this.#question) return;
    if (this.#isAwaited) this.#start(true);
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
    if (!this.#session) {
      this.#start(false);
      return this.#page.hush();
    }
    // What has been begun is heard out against silence. A third press gives that up too.
    if (this.#session.hasSound && !this.#session.finish) return (this.#session.finish = true);
    this.#restsAt = this.#question;
    this.#end();
  }

  #start(handsFree) {
    const { moment, promptId } = this.#view.scene;
    this.#session = { listening: Math.random(), moment, promptId, handsFree, finish: false, blocks: [] };
    byId("talk").setAttribute("aria-pressed", true);
    this.#microphone.open().catch((fault) => this.#fail(FAULTS[fault.name]));
  }

  #queue(samples) {
    const session = this.#session;
    if (!session) return;
    session.hasSound = true;
    const isSilenced = session.finish || (this.#page.isSpeaking() && !this.#view.holdsVoices);
    // While the computer is busy or loading, the earliest sound is kept: the ask is at the start.
    if (session.blocks.length < MOST_BLOCKS_KEPT) session.blocks.push(isSilenced ? new Int16Array(samples.length) : samples);
    if (!session.isSending) this.#send(session);
  }

  /** One request at a time, so that the sound arrives in order. */
  async #send(session) {
    session.isSending = true;
    while (session.blocks.length && session === this.#session) {
      const { listening, moment, promptId, handsFree, finish, blocks } = session;
      const [sound, question] = [blocks.slice(0, MOST_BLOCKS_SENT), this.#question];
      const reply = await this.#connection.sendSound(new Blob(sound), { listening, moment, promptId, handsFree, finish });
      // The answer may have come first, and ended this listening.
      if (reply && (session === this.#session || reply.state === "heard")) this.#hear(reply, session, question);
      if (reply?.state !== "loading" || handsFree) blocks.splice(0, sound.length);
      if (reply?.state === "loading") await new Promise((resolve) => setTimeout(resolve, LOADING_MS));
    }
    session.isSending = false;
  }

  #hear({ type, state, text }, session, question) {
    if (type === "refused") return this.#giveUp(text);
    if (state === "failed") return this.#fail("microphone_failed");
    if (state === "played") {
      session.playedAt = question;
      return this.#show("heard", text);
    }
    if (state === "listening" && session.playedAt) return;
    if (ENDINGS.includes(state) && session === this.#session) {
      this.#restsAt = session.playedAt ?? question;
      this.#end();
      this.reconsider();
    }
    if (state === "unclear" && !text) return;
    // Words that were heard stay up for a while, unless the button is pressed anew.
    if (!text && this.#fading && (session.handsFree || this.#state === "unclear") && state !== "ended") return;
    if (state === "ended" ? !session.handsFree && !session.finish : state !== this.#state || text) this.#show(state, text);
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
    if (this.#state !== "heard") this.#show(null);
    if (!this.#isHandsFree) this.#microphone.close();
  }

  #show(state, text) {
    clearTimeout(this.#fading);
    this.#state = state;
    byId("talk").dataset.state = byId("hearing").dataset.state = state ?? "";
    setText(byId("hearing"), state ? label(`hearing_${state}`, { text }) : "");
    this.#fading = text || state === "ended" ? setTimeout(() => this.#show(null), NOTICE_MS) : null;
  }
}
