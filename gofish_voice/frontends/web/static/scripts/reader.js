// Optional read-aloud, by the browser. Only voices on the device are used: others send text away.

import { byId, label } from "./dom.js";
import { recall, remember } from "./memory.js";

const USUAL_WORDS_A_MINUTE = 170;
const PITCHES = [1, 1.35, 0.75, 1.2, 0.85, 1.5, 0.6];

export class Reader {
  #scene = null;
  #aloud = byId("read-aloud");
  #secrets = byId("read-secrets");

  /** `note` shows a sentence to the player. */
  constructor(note) {
    this.#aloud.checked = recall("aloud") === true;
    localVoice(); // Browsers list their voices only some time after the first request.
    this.#aloud.addEventListener("change", () => {
      if (this.#aloud.checked && !localVoice()) {
        this.#aloud.checked = false;
        note(label("no_voice"));
      }
      remember("aloud", this.#aloud.checked);
      this.hush();
      this.follow(this.#scene);
      this.read([{ text: label("read_aloud") }]);
    });
    this.#secrets.addEventListener("change", () => this.hush());
  }

  follow(scene) {
    this.#scene = scene;
    this.#secrets.parentElement.hidden = !(this.#aloud.checked && scene?.secret);
  }

  read(lines) {
    const voice = this.#aloud.checked && localVoice();
    if (!voice) return;
    // A phone's loudspeaker would tell the whole room, so secrets wait until they are asked for.
    const keepsSecrets = this.#scene?.secret && !this.#secrets.checked;
    for (const line of lines) {
      if (!line.text || (line.private && keepsSecrets)) continue;
      const utterance = new SpeechSynthesisUtterance(line.text);
      utterance.voice = voice;
      utterance.rate = (this.#scene?.rate ?? USUAL_WORDS_A_MINUTE) / USUAL_WORDS_A_MINUTE;
      utterance.pitch = PITCHES[line.character ?? 0];
      speechSynthesis.speak(utterance);
    }
  }

  hush() {
    window.speechSynthesis?.cancel();
  }
}

function localVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.startsWith(document.documentElement.lang),
  );
  return voices.find((voice) => voice.default) ?? voices[0];
}
