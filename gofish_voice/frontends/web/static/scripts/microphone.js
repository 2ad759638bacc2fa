// The device's microphone, as blocks of samples. No speech service of the browser's is used.

// Sound above half of the recognizer's 16 kHz would fold back into the speech as noise.
const HIGHEST_HZ = 7400;
const FILTER_QS_DB = [-5.85, -4.42, -0.92, 8.17]; // Together, an eighth-order Butterworth filter.

export class Microphone {
  #opening = null;
  #listener;

  /** `listener` has block(samples) and unplugged(). */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Fails as getUserMedia does. Safari needs the first call to come from a tap. */
  async open() {
    const opening = (this.#opening ??= this.#open());
    try {
      await opening;
    } catch (fault) {
      if (opening === this.#opening) this.#opening = null;
      throw fault;
    }
  }

  /** Lets go of the device, so that the browser's recording light goes out. */
  close() {
    this.#opening?.then((close) => close(), () => {});
    this.#opening = null;
  }

  async #open() {
    const context = new AudioContext();
    let stream = null;
    const close = () => {
      stream?.getTracks().forEach((track) => track.stop());
      context.close();
    };
    try {
      // Noise suppression and gain control clip soft words. Echo cancelling removes a screen reader.
      const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
      stream = await navigator.mediaDevices.getUserMedia({ audio });
      await context.audioWorklet.addModule("/scripts/capture.js");
      const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
      capture.port.onmessage = ({ data }) => this.#listener.block(data);
      const filters = FILTER_QS_DB.map((Q) => new BiquadFilterNode(context, { frequency: HIGHEST_HZ, Q }));
      // The node gives out silence. Safari runs only what leads to the destination.
      [context.createMediaStreamSource(stream), ...filters, capture, context.destination].reduce((from, to) => from.connect(to));
      stream.getTracks()[0].onended = () => this.#listener.unplugged();
      context.resume();
      return close;
    } catch (fault) {
      close();
      throw fault;
    }
  }
}
