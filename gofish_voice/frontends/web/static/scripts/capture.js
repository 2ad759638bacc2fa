// Runs on the browser's audio thread, and turns the microphone's sound into 16 kHz, 16-bit blocks.

const RATE = 16000;
const BLOCK = RATE / 20;

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    #block = new Int16Array(BLOCK);
    #filled = 0;
    #previous = 0;
    #until = 1; // How many input samples lie between the previous one and the next output.

    process([[samples = []]]) {
      for (const sample of samples) {
        for (; this.#until <= 1; this.#until += sampleRate / RATE) this.#add(this.#previous + (sample - this.#previous) * this.#until);
        this.#until -= 1;
        this.#previous = sample;
      }
      return true;
    }

    #add(value) {
      this.#block[this.#filled++] = Math.max(-1, Math.min(1, value)) * 32767;
      if (this.#filled < BLOCK) return;
      this.port.postMessage(this.#block.slice());
      this.#filled = 0;
    }
  },
);
