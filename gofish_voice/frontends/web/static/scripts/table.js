// The table as one player sees and hears it: each update becomes seats, news, pictures and speech.

import { fetchPictures } from "./cards.js";
import { byId, whenPressed } from "./dom.js";
import { fly } from "./flights.js";
import { logLines } from "./history.js";
import { Mat } from "./mat.js";
import { showNews } from "./news.js";
import { showPond, showSeats } from "./seats.js";
import { spotlight, waitingPicture } from "./spotlight.js";
import { followChoice, stepTo } from "./steps.js";
import { Story } from "./story.js";
import { Voice } from "./voice.js";
import { label, quoted, words } from "./words.js";

export class Table {
  #scene = null;
  #beat = null; // The line whose picture is in the spotlight.
  #latest = []; // Every line since the table last moved on.
  #voiceless = null; // The language that the player has been told has no voice.
  #voice;
  #story;
  #mat;

  /** `link` has play(type, fields), which says whether a move went out, clip(line) and speaks(). */
  constructor(link) {
    const play = (type, fields) => {
      const wentOut = link.play(type, fields);
      if (wentOut) this.hush();
      return wentOut;
    };
    this.#voice = new Voice({
      clip: link.clip,
      blocked: () => (byId("listen").hidden = false),
      mute: () => this.#tellOfNoVoice(),
      toggled: () => this.#tell([{ text: label("read_aloud") }]),
    });
    this.#story = new Story(this.#voice, (line) => this.#showBeat(line), link.speaks);
    this.#mat = new Mat({
      ask: (rank, suit, target) => play("ask", { rank, suit, target }),
      reply: ({ phrase }) => play("say", { text: phrase }),
      name: ({ label: text, spoken }) => this.#tell([{ text, spoken, private: true }]),
      note: (text) => this.note(text),
      catchUp: () => this.#catchUp(),
      changed: () => this.#followMat(),
    });
    whenPressed(byId("listen"), () => this.retell());
    byId("spotlight").addEventListener("click", () => this.#beat && this.#catchUp());
    // Any tap lets a browser make sound.
    addEventListener("click", () => (byId("listen").hidden = true));
  }

  get isSpeaking() {
    return this.#story.isRunning && this.#voice.isOn;
  }

  /** `latest` are the new lines of this moment, and `isNews` is false for a page that was just opened. */
  show({ scene, absent = [] }, latest, { isNews, speaksByDefault }) {
    const adds = latest.length > 0 && ["moment", "language"].every((part) => latest[0][part] === this.#latest[0]?.[part]);
    this.#scene = scene;
    fetchPictures(scene.deck);
    Object.assign(byId("table").dataset, { phase: scene.phase, kids: scene.plan.kids, asked: Boolean(scene.question) });
    byId("table").dataset.holding = scene.seat !== null && ["playing", "paused"].includes(scene.phase);
    this.#voice.follow(scene, speaksByDefault);
    showSeats(scene, absent);
    showPond(scene);
    if (latest.length && !adds) this.hush();
    this.#mat.show(scene, latest.findLast(({ picture }) => picture?.kind === "hint")?.picture.rank);
    if (latest.length && latest.every(({ topic }) => topic === "scan")) return this.#offer(latest);
    if (!latest.length) return;
    this.#latest = adds ? [...this.#latest, ...latest] : latest;
    this.#showNews(latest, adds);
    if (isNews && !scene.plan.kids) fly(latest, scene);
    if (isNews || this.#voice.isOn) this.#story.tell(this.#toTell(latest));
  }

  /** Take everything that is one seat's alone out of the page. */
  forgetSecrets() {
    this.#latest = [];
    this.hush();
    this.#voice.forget();
    showNews([], null, false);
    byId("sky").replaceChildren();
    if (!this.#scene) return;
    this.#scene = { ...this.#scene, hand: [], targets: [], choices: [], seat: null, prompt: "", scan: null };
    this.#mat.show(this.#scene);
  }

  /** Tell this page's player something that the rest of the table need not hear. */
  note(text) {
    const line = { text, private: true };
    logLines([line]);
    this.#mat.setNote(text);
    if (this.#scene) this.#story.tell([line]);
  }

  retell() {
    this.#tell(this.#toTell(this.#latest));
  }

  hush() {
    this.#story.stop();
  }

  #tell(lines) {
    this.hush();
    if (this.#scene) this.#story.tell(lines);
  }

  #catchUp() {
    this.#tell(this.#toTell(this.#latest.filter((line) => this.#isPrompt(line)).slice(-1)));
  }

  /** What a switch would pick is spoken and lit, and leaves the news standing. */
  #offer(lines) {
    stepTo("card");
    this.#tell(lines);
  }

  #isPrompt({ speaker, text }) {
    return [speaker, text].filter(Boolean).join(": ") === this.#scene.prompt;
  }

  /** The hand and the prompt are on the mat already, and are news only to someone who asked. */
  #showNews(lines, adds) {
    const fresh = lines.filter((line) => !this.#isPrompt(line) && !["tip", "scan"].includes(line.topic));
    const news = adds ? fresh : fresh.filter(({ topic }) => topic !== "hand");
    if (!news.length && adds) return;
    // The end is told by the heading, with the last moves one step back.
    stepTo(news.length && (adds || !this.#scene.seats.some(({ won }) => won)) ? "news" : "card");
    showNews(news, this.#scene, adds);
  }

  /** Only a child is kept waiting for pictures. */
  #toTell(lines) {
    return lines.map((line) => (this.#scene.plan.kids && !this.#isPrompt(line) ? line : { ...line, picture: null }));
  }

  #showBeat(line) {
    this.#beat = line;
    if (!this.#scene) return;
    this.#mat.setBehind(line !== null);
    this.#followMat();
    if (line) fly([line], this.#scene);
  }

  #followMat() {
    const [scene, beat, { rank, isSettling }] = [this.#scene, this.#beat, this.#mat];
    spotlight(beat?.picture ?? waitingPicture(scene, scene.targets.length ? rank : null), scene, beat ? quoted(beat) : "");
    followChoice(rank !== null, isSettling);
  }

  /** Once, as the table goes on in pictures. */
  #tellOfNoVoice() {
    if (this.#voiceless === words.language) return;
    this.#voiceless = words.language;
    logLines([{ text: label("no_voice") }]);
    this.#mat.setNote(label("no_voice"));
  }
}
