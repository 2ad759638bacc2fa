// Tells lines one after another, at the pace of the voice. A silent line stays for its `staysMs`.

const pause = (milliseconds, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", resolve);
  });

export class Story {
  #lines = [];
  #telling = null; // Ends the line that is being told.
  #voice;
  #show;
  #startedOrStopped;

  /** `show` is called with each line as it begins, and with null once there are no more. */
  constructor(voice, show, startedOrStopped) {
    [this.#voice, this.#show, this.#startedOrStopped] = [voice, show, startedOrStopped];
  }

  get isRunning() {
    return this.#telling !== null;
  }

  /** Tell `lines` after those that are being told. */
  add(lines) {
    this.#lines.push(...lines);
    if (!this.isRunning && lines.length) this.next();
  }

  /** Tell `lines` in place of those that are being told. */
  replace(lines) {
    this.#lines = [...lines];
    this.next();
  }

  /** Go on to the first line that `isWanted`. */
  skipTo(isWanted) {
    const at = this.#lines.findIndex(isWanted);
    this.replace(at < 0 ? [] : this.#lines.slice(at));
  }

  async next() {
    const [line, wasRunning] = [this.#lines.shift(), this.isRunning];
    this.#telling?.abort();
    this.#telling = line ? new AbortController() : null;
    this.#show(line ?? null);
    if (wasRunning !== this.isRunning) this.#startedOrStopped();
    if (!line) return;
    const { signal } = this.#telling;
    const seen = line.staysMs && pause(line.staysMs, signal);
    const wasSpoken = await this.#voice.say(line, this.#lines[0], signal);
    if (!wasSpoken) await seen;
    if (!signal.aborted) this.next();
  }
}
