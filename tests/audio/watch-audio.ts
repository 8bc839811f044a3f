// Runs in the browser.

/** Notes each context and each voice. Until the first key it refuses to run, which a browser under test never does by itself. */
export function watchAudio() {
  const seen = Object.assign(globalThis, { contexts: [], offsets: [], resumes: 0, isAllowed: false });
  addEventListener('keydown', () => Object.assign(seen, { isAllowed: true }), { capture: true });
  globalThis.AudioContext = class extends AudioContext {
    constructor() {
      super();
      seen.contexts.push(this);
      this.suspend();
    }
    get state() {
      return seen.isAllowed ? super.state : 'suspended';
    }
    resume() {
      seen.resumes++;
      return seen.isAllowed ? super.resume() : new Promise(() => {});
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    seen.offsets.push(offset);
    start.call(this, when, offset);
  };
}
