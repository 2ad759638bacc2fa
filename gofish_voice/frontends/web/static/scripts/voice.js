// The page's sound: the game's own voice where the server has one, and otherwise the browser's.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { browserVoice, primeReader, read } from "./reader.js";
import { words } from "./words.js";

const CLIPS_KEPT = 100;
const EFFECT_ALONE_MS = 200;
// Longer than any line: a browser that never reports the end must not stop the story.
const LONGEST_LINE_MS = 30000;

export class Voice {
  #audio = new Audio();
  #effect = new Audio();
  #aloud = byId("read-aloud");
  #secrets = byId("read-secrets");
  #clips = new Map();
  #isPrimed = false;
  #scene = null;
  #hold = null;
  #page;

  /** `page` has clip(line), which fetches a line's sound or null, and blocked(), mute() and toggled(). */
  constructor(page) {
    this.#page = page;
    for (const gesture of ["click", "keyup"]) addEventListener(gesture, () => this.#prime(), true);
    this.#aloud.addEventListener("change", () => {
      remember("aloud", this.#aloud.checked);
      this.#offerSecrets();
      page.toggled();
    });
  }

  get isOn() {
    return this.#aloud.checked;
  }

  /** `byDefault` counts until this browser's player has ticked or unticked the box. */
  follow(scene, byDefault) {
    if (["voice", "rate", "volume"].some((setting) => scene[setting] !== this.#scene?.[setting])) this.forget();
    this.#scene = scene;
    this.#aloud.checked = recall("aloud") ?? byDefault;
    this.#offerSecrets();
  }

  /** While it is held, a line's sound is fetched but not played, so that a correction can be heard. */
  hold(isHeld) {
    if (isHeld) return void (this.#hold ??= new AbortController());
    this.#hold?.abort();
    this.#hold = null;
  }

  forget() {
    this.#clips.clear();
  }

  /** Whether the line was spoken. The next line's sound is fetched meanwhile. */
  async say(line, next, stopped) {
    if (!this.#maySay(line)) return false;
    const signal = withDeadline(stopped);
    const fetching = this.#speech(line);
    if (next && this.#maySay(next)) this.#speech(next);
    if (this.#hold) await new Promise((resolve) => this.#hold.signal.addEventListener("abort", resolve));
    try {
      // The line is spoken over the end of its effect, and also when that will not play.
      if (line.sound && this.#scene.sounds) {
        const effect = this.#clip({ effect: line.sound }).then((clip) => clip && this.#play(clip, signal, this.#effect));
        await Promise.race([effect.catch(() => {}), new Promise((resolve) => setTimeout(resolve, EFFECT_ALONE_MS))]);
      }
      const clip = await fetching;
      if (clip) await this.#play(clip, signal);
      else if (browserVoice()) await read(line, this.#scene, signal);
      else this.#page.mute();
      return Boolean(clip || browserVoice());
    } catch (fault) {
      if (fault.name === "NotAllowedError" || fault.error === "not-allowed") this.#page.blocked();
      return false;
    }
  }

  /** A phone's loudspeaker would tell the whole room, so secrets wait until they are asked for. */
  #maySay(line) {
    return this.isOn && !(line.private && this.#scene.secret && !this.#secrets.checked);
  }

  #offerSecrets() {
    this.#secrets.parentElement.hidden = !(this.isOn && this.#scene?.secret);
  }

  #speech({ text, character = 0 }) {
    return this.#clip({ text, character });
  }

  #clip(wanted) {
    const key = JSON.stringify([words.language, wanted]);
    if (this.#clips.size > CLIPS_KEPT) this.forget();
    if (!this.#clips.has(key)) {
      const fetching = this.#page.clip(wanted);
      this.#clips.set(key, fetching);
      fetching.then((clip) => clip || this.#clips.delete(key));
    }
    return this.#clips.get(key);
  }

  #play(source, signal, audio = this.#audio) {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      Object.assign(audio, { src: source, onended: resolve, onerror: reject });
      signal.addEventListener("abort", () => resolve(audio.pause()));
      audio.play().catch(reject);
    });
  }

  /** WebKit plays an element, and speaks, only once each has been started inside a gesture. */
  #prime() {
    if (this.#isPrimed) return;
    this.#isPrimed = true;
    primeReader();
    for (const audio of [this.#audio, this.#effect]) if (audio.paused) audio.load();
  }
}

function withDeadline(signal) {
  const both = new AbortController();
  const deadline = setTimeout(() => both.abort(), LONGEST_LINE_MS);
  signal.addEventListener("abort", () => both.abort(clearTimeout(deadline)));
  return both.signal;
}
