// Tells lines one after another, each with its picture, at the pace of the voice or else of a child.

const SILENT_PICTURE_MS = 1500;

const pause = (milliseconds, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", resolve);
  });

export class Story {
  #lines = [];
  #telling = null;
  #voice;
  #show;
  #startedOrStopped;

  /** `show` is called with each line that has a picture, and with null once there are no more. */
  constructor(voice, show, startedOrStopped) {
    [this.#voice, this.#show, this.#startedOrStopped] = [voice, show, startedOrStopped];
  }

  get isRunning() {
    return this.#telling !== null;
  }

  /** Add lines to those that are being told. */
  tell(lines) {
    this.#lines.push(...lines);
    if (this.#telling || !lines.length) return;
    this.#telling = new AbortController();
    this.#startedOrStopped();
    this.#run(this.#telling.signal);
  }

  stop() {
    if (!this.#telling) return;
    this.#telling.abort();
    [this.#telling, this.#lines] = [null, []];
    this.#show(null);
    this.#startedOrStopped();
  }

  async #run(signal) {
    while (this.#lines.length) {
      const line = this.#lines.shift();
      if (line.picture) this.#show(line);
      else if (!this.#lines.some(({ picture }) => picture)) this.#show(null);
      const seen = line.picture && pause(SILENT_PICTURE_MS, signal);
      const wasSpoken = await this.#voice.say(line, this.#lines[0], signal);
      if (!wasSpoken) await seen;
      if (signal.aborted) return;
    }
    this.stop();
  }
}
