// The browser's own speech. It uses only a voice of the page's language, and only one that is on
// the device: others send the text away.

import { limits } from "./data.js";
import { words } from "./words.js";

const USUAL_WORDS_A_MINUTE = 170;
const PITCHES = [1, 1.35, 0.75, 1.2, 0.85, 1.5, 0.6];
// Apple lists its joke voices, such as Albert and Bad News, first.
const NOVELTY = /speech\.synthesis\.voice|eloquence/;

const isWebKit = () => navigator.vendor.startsWith("Apple");

export function browserVoice() {
  const all = window.speechSynthesis?.getVoices() ?? [];
  // WebKit marks every voice as the default, which then tells nothing.
  const hasOneDefault = all.filter((voice) => voice.default).length === 1;
  const merit = (voice) =>
    4 * (hasOneDefault && voice.default) + 2 * !NOVELTY.test(voice.voiceURI) + (voice.lang === navigator.language);
  return all
    .filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === words.language)
    .sort((one, other) => merit(other) - merit(one))[0];
}

export function primeReader() {
  if (!isWebKit() || !window.speechSynthesis) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

export function read({ text, spoken = text, character = 0 }, { rate, volume }, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(spoken), {
      voice: browserVoice(),
      lang: browserVoice().lang, // Chrome on Android goes by this, whatever the voice.
      rate: pace(rate),
      volume: volume / 100,
      pitch: PITCHES[character] ?? 1,
      onend: resolve,
      onerror: reject,
    });
    signal.onabort = () => resolve(speechSynthesis.cancel());
    speechSynthesis.speak(utterance);
    // Before a gesture, WebKit drops an utterance without a word.
    if (isWebKit() && !speechSynthesis.speaking && !speechSynthesis.pending) reject({ error: "not-allowed" });
  });
}

/** WebKit's top speed is rate 2, so the game's faster rates are spread between 1 and 2. */
function pace(rate) {
  const faster = rate - USUAL_WORDS_A_MINUTE;
  if (faster <= 0 || !isWebKit()) return rate / USUAL_WORDS_A_MINUTE;
  return 1 + faster / (limits.rate[1] - USUAL_WORDS_A_MINUTE);
}

browserVoice(); // Browsers list their voices only some time after the first request.
