// The table as one player sees and hears it.
//
// A reply comes as lines, and a line may carry the scene as it stood when the line was true. Such
// a line is a beat. While a voice or the pictures tell the reply, each beat is shown with its own
// hand, scores and words, and the buttons come with the last scene. A player who only reads is
// shown the whole reply and the last scene at once.

import { fetchPictures } from "./cards.js";
import { byId, isShown, setText, whenPressed } from "./dom.js";
import { fly } from "./flights.js";
import { keepingFocus } from "./focus.js";
import { announce, logLines } from "./history.js";
import { Mat } from "./mat.js";
import { showNews } from "./news.js";
import { showPond, showSeats } from "./seats.js";
import { spotlight, waitingPicture } from "./spotlight.js";
import { followChoice, stepTo } from "./steps.js";
import { Story } from "./story.js";
import { Voice } from "./voice.js";
import { label, quoted, words } from "./words.js";

const SILENT_BEAT_MS = 1200;
const BETWEEN_SPOKEN_LINES_MS = 200;
// The second half of a double tap on a card must not skip the first picture.
const DOUBLE_TAP_MS = 400;

const isOffer = ({ topic }) => topic === "scan";
// The hand and the prompt are on the mat, with a tip of the page's own.
const isOnMat = ({ topic }) => topic === "hand" || topic === "tip";

export class Table {
  #view = null;
  #latest = []; // Every line since the table last moved on.
  #firstAdded = null; // Where the last lines begin, if they came after the table had moved on.
  #beat = null;
  #beganAt = 0;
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
    this.#story = new Story(this.#voice, (line) => this.#follow(line), link.speaks);
    this.#mat = new Mat({
      ask: (rank, suit, target) => play("ask", { rank, suit, target }),
      reply: ({ phrase }) => play("say", { text: phrase }),
      name: ({ label: text, spoken }) => this.#tell([{ text, spoken, private: true }]),
      note: (text) => this.note(text),
      changed: () => this.#followMat(),
    });
    whenPressed(byId("listen"), () => this.retell());
    byId("table").addEventListener("click", (event) => this.#hurry(event), true);
    // Any tap lets a browser make sound.
    addEventListener("click", () => (byId("listen").hidden = true));
  }

  /** A switch's choices wait for the pictures, as they do for the voice. */
  get isSpeaking() {
    return this.#story.isRunning && (this.#voice.isOn || this.#scene.scanning);
  }

  get isTelling() {
    return this.#story.isRunning;
  }

  /** Whether an earlier beat is on show, so that the player has yet to see the question. */
  get isBehind() {
    return this.#beat !== null && !this.#beat.endsInTurn;
  }

  get #scene() {
    return this.#view?.scene;
  }

  /** `fresh` are the lines that this player has not had, and `isNews` is false if they are old. */
  show(view, fresh, { isNews, speaksByDefault }) {
    const { scene } = (this.#view = view);
    // A line's scene comes as the parts that differ from the last scene.
    const whole = (parts = {}) => (Object.keys(parts).length ? { ...scene, ...parts } : null);
    const isPrompt = ({ speaker, text }) => [speaker, text].filter(Boolean).join(": ") === scene.prompt;
    const lines = fresh.filter((line) => !isOffer(line)).map((line) => ({ ...line, scene: whole(line.scene), isPrompt: isPrompt(line) }));
    const adds = lines.length > 0 && this.#latest.length > 0 && ["moment", "language"].every((part) => lines[0][part] === this.#latest.at(-1)?.[part]);
    fetchPictures(scene.deck);
    this.#voice.follow(scene, speaksByDefault);
    this.#voice.hold(view.holdsVoices);
    byId("table").dataset.kids = scene.plan.kids;
    if (lines.length) {
      [this.#latest, this.#firstAdded] = adds ? [[...this.#latest, ...lines], lines[0]] : [lines, null];
      if (this.#news.length && (!adds || lines.some((line) => this.#news.includes(line)))) stepTo("news");
      else if (!adds) stepTo("card");
      if (adds) this.#story.add(lines);
      else this.#tell(isNews || this.#voice.isOn ? this.#asBeats(lines) : []);
    }
    this.#draw();
    if (isNews && !this.#beat) fly(lines, scene);
    if (fresh.some(isOffer)) this.#offer(fresh.filter(isOffer));
  }

  /** Take everything that is one seat's alone out of the page. */
  forgetSecrets() {
    this.#latest = [];
    this.#voice.forget();
    byId("sky").replaceChildren();
    if (!this.#view) return;
    this.#view = { ...this.#view, scene: { ...this.#scene, hand: [], targets: [], choices: [], seat: null, prompt: "", scan: null } };
    this.hush();
    this.#draw();
  }

  /** Tell this page's player something that the rest of the table need not hear. */
  note(text) {
    const line = { text, private: true };
    logLines([line]);
    this.#mat.setNote(text);
    if (this.#view) this.#story.add([line]);
  }

  /** Again in every way: aloud, in pictures, in the news and to a screen reader. */
  retell() {
    const lines = this.#firstAdded ? this.#latest.slice(this.#latest.indexOf(this.#firstAdded)) : this.#latest;
    announce(lines.length ? lines : [{ text: this.#scene.prompt }]);
    this.#tell(this.#asBeats(lines));
    if (this.#news.length) stepTo("news");
    showNews([], this.#scene);
    this.#draw();
  }

  hush() {
    this.#tell([]);
  }

  #tell(lines) {
    if (!this.#view) return;
    this.#beganAt = performance.now();
    this.#story.replace(lines);
  }

  /** A child's tap brings the next picture. A grown-up's brings the question, and still counts. */
  #hurry(event) {
    if (!this.isBehind || event.target.closest("#tools")) return;
    if (!this.#scene.plan.kids || !isShown(byId("stage"))) return this.#story.skipTo((line) => !line.staysMs);
    event.stopPropagation();
    if (!this.#hasJustBegun) this.#story.next();
  }

  /** What a switch would pick is spoken and lit, and leaves the news standing. */
  #offer(lines) {
    stepTo("card");
    // A press during the story asks for the choices, unless it only let the page speak.
    if (this.#hasJustBegun) this.#story.add(lines);
    else this.#story.replace(lines);
  }

  /** Give each beat its time. The player may act while the hand is read out, so that is no beat. */
  #asBeats(lines) {
    const { aloud, scene } = this.#view;
    const isPaced = this.#voice.isOn || aloud || (scene.plan.kids && isShown(byId("stage")));
    // A move from before a restart has its picture, but no scene.
    const isBeat = (line) => (line.scene || (line.missed && line.picture)) && !line.isPrompt && !isOnMat(line);
    const last = isPaced ? lines.findLastIndex(isBeat) : -1;
    // Her hand and the scores stand still from the last move on, so a child may ask while it is told.
    const lastMove = lines.findLastIndex((line) => line.picture && isBeat(line));
    const isHerTurn = scene.plan.kids && !scene.scanning && scene.targets.length > 0 && lines[lastMove]?.scene?.seat === scene.seat;
    for (const line of isHerTurn ? lines.slice(lastMove) : []) line.endsInTurn = true;
    // The page cannot hear the computer's loudspeaker, so it reckons each line's time from the rate.
    const spokenMs = ({ text }) => (text.split(" ").length * 60000) / scene.rate + BETWEEN_SPOKEN_LINES_MS;
    return lines.map((line, at) => Object.assign(line, { staysMs: at > last ? 0 : aloud ? spokenMs(line) : SILENT_BEAT_MS }));
  }

  #follow(line) {
    const beat = line?.staysMs ? line : null;
    if (beat === this.#beat) return;
    this.#beat = beat;
    keepingFocus(() => this.#draw());
    if (beat) fly([beat], this.#shown);
  }

  get #hasJustBegun() {
    return performance.now() - this.#beganAt < DOUBLE_TAP_MS;
  }

  get #shown() {
    return (this.isBehind && this.#beat.scene) || this.#scene;
  }

  /** The lines told so far, less what the mat shows. The hand is news only to someone who asked. */
  get #news() {
    const added = this.#firstAdded ? this.#latest.indexOf(this.#firstAdded) : Infinity;
    return this.#latest.filter((line, at) => !line.isPrompt && (!isOnMat(line) || (line.topic === "hand" && at >= added)));
  }

  #draw() {
    const [scene, beat] = [this.#shown, this.#beat];
    const holding = scene.seat !== null && ["playing", "paused"].includes(scene.phase);
    Object.assign(byId("table").dataset, { phase: scene.phase, asked: Boolean(scene.question), holding, behind: this.isBehind });
    showSeats(scene, this.#view.absent ?? []);
    showPond(scene);
    // A later question takes the Yes away from a hint.
    const hinted = this.#latest.findLast(({ picture, isPrompt }) => picture?.kind === "hint" || isPrompt)?.picture;
    this.#mat.show(scene, { isBehind: this.isBehind, hinted: scene.choices.length && hinted?.kind === "hint" ? hinted : null });
    const told = this.#news.filter((line) => !beat || this.#latest.indexOf(line) <= this.#latest.indexOf(beat));
    showNews(told, scene, beat ? told.at(-1) : this.#firstAdded);
    // The kids' game has no news, so what no picture has told stays under the last one.
    const untold = told.filter((line, at) => !line.picture && (this.#firstAdded ? at >= told.indexOf(this.#firstAdded) : !line.staysMs && !line.speaker));
    setText(byId("caption"), scene.plan.kids ? (beat ? [beat] : untold).map(quoted).join(" ") : "");
  }

  #followMat() {
    const [scene, { rank, hinted, isSettling }] = [this.#shown, this.#mat];
    const waiting = waitingPicture(scene, scene.targets.length ? rank : null, hinted);
    spotlight((rank === null && this.#beat?.picture) || waiting, scene);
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
