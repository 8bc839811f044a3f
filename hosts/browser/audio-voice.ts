import type { VoiceMix } from '../../systems/audio/mix.ts';

/** The time constant, in seconds, by which a level follows the game's. It hides the steps from frame to frame. */
const GLIDE = 0.015;
/** After this many time constants, what is left of a voice is below hearing. */
const FADED = 8;

export function glide(param: AudioParam, value: number, now: number): void {
  param.setTargetAtTime(value, now, GLIDE);
}

/** The nodes that play one voice. */
export class VoiceNodes {
  readonly #context: BaseAudioContext;
  readonly #source: AudioBufferSourceNode;
  readonly #level: GainNode;
  readonly #panner: StereoPannerNode;
  #mix: VoiceMix;

  constructor(output: AudioNode, buffer: AudioBuffer, mix: VoiceMix, offset: number) {
    const { context } = output;
    this.#context = context;
    this.#mix = mix;
    this.#source = new AudioBufferSourceNode(context, { buffer, playbackRate: mix.rate });
    // From its very start a recording keeps its attack. From anywhere else it must fade in, or it would click.
    this.#level = new GainNode(context, { gain: offset === 0 ? mix.gain : 0, channelCountMode: 'explicit' });
    this.#panner = new StereoPannerNode(context, { pan: mix.pan ?? 0 });
    this.#source.connect(this.#level).connect(this.#panner).connect(output);
    this.#source.onended = (): void => this.#panner.disconnect();
    this.#setModes(mix);
    if (offset > 0) glide(this.#level.gain, mix.gain, context.currentTime);
    this.#source.start(0, offset);
  }

  follow(mix: VoiceMix): void {
    const now = this.#context.currentTime;
    if (mix.gain !== this.#mix.gain) glide(this.#level.gain, mix.gain, now);
    if (mix.pan !== this.#mix.pan) glide(this.#panner.pan, mix.pan ?? 0, now);
    if (mix.rate !== this.#mix.rate) this.#source.playbackRate.value = mix.rate;
    this.#setModes(mix);
    this.#mix = mix;
  }

  fadeOut(): void {
    const now = this.#context.currentTime;
    glide(this.#level.gain, 0, now);
    this.#source.stop(now + FADED * GLIDE);
  }

  /** A sound at a place is folded to one channel. Two pass a centred panner unchanged. */
  #setModes({ loop, pan }: VoiceMix): void {
    this.#source.loop = loop;
    this.#level.channelCount = pan === null ? 2 : 1;
  }
}
