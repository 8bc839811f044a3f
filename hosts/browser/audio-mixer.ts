import type { AudioClip, AudioFile, AudioSamples } from '../../engine/assets/audio-clip.ts';
import type { Fault } from '../../engine/error.ts';
import { reasonIn } from '../../systems/assets/file-error.ts';
import type { Mix, VoiceMix } from '../../systems/audio/mix.ts';
import { glide, VoiceNodes } from './audio-voice.ts';

/** Seconds. A voice that had to wait no longer than this starts from where it was meant to. One that waited longer catches up. */
const PATIENCE = 0.25;

interface Track {
  buffer?: AudioBuffer;
}

interface Voice {
  readonly track: Track;
  mix: VoiceMix;
  /** Where it is to start, and when that was so by the page's clock. */
  time: number;
  since: number;
  nodes?: VoiceNodes;
  hasEnded?: boolean;
}

/** Makes a Web Audio graph follow the mixes that it is given. It knows nothing of the world. */
export class Mixer {
  readonly #context: BaseAudioContext;
  readonly #warn: (fault: Fault) => void;
  readonly #isRunning: () => boolean;
  readonly #tracks = new Map<string, Track>();
  readonly #voices = new Map<number, Voice>();
  #master: GainNode | undefined;
  #volume = 1;

  constructor(context: BaseAudioContext, warn: (fault: Fault) => void, isRunning: () => boolean) {
    this.#context = context;
    this.#warn = warn;
    this.#isRunning = isRunning;
  }

  apply({ load, unload, voices, ended, volume }: Mix): void {
    this.#setVolume(volume);
    for (const clip of load) this.#load(clip);
    for (const key of unload) this.#tracks.delete(key);
    const heard = new Set(voices.map(({ id }) => id));
    for (const [id, voice] of this.#voices) {
      voice.hasEnded ||= ended.includes(id);
      const playsOut = voice.hasEnded && !voice.nodes && now() - voice.since < PATIENCE;
      if (heard.has(id) || playsOut) continue;
      if (!voice.hasEnded) voice.nodes?.fadeOut();
      this.#voices.delete(id);
    }
    for (const mix of voices) this.#follow(mix);
    this.startDue();
  }

  /** Starts the voices that were waiting for their clip, or for the context to run. */
  startDue(): void {
    if (!this.#master || !this.#isRunning()) return;
    for (const voice of this.#voices.values()) {
      const { buffer } = voice.track;
      if (voice.nodes || !buffer) continue;
      const { mix, time, since } = voice;
      const late = now() - since;
      const offset = late > PATIENCE ? time + late * mix.rate : time;
      if (mix.loop || offset < buffer.duration) voice.nodes = new VoiceNodes(this.#master, buffer, mix, offset % buffer.duration);
    }
  }

  close(): void {
    this.#master?.disconnect();
    this.#master = undefined;
    this.#voices.clear();
    this.#tracks.clear();
  }

  #setVolume(volume: number): void {
    if (!this.#master) {
      this.#master = new GainNode(this.#context, { gain: volume });
      this.#master.connect(this.#context.destination);
    } else if (volume !== this.#volume) {
      glide(this.#master.gain, volume, this.#context.currentTime);
    }
    this.#volume = volume;
  }

  #follow(mix: VoiceMix): void {
    const voice = this.#voices.get(mix.id) ?? { track: this.#tracks.get(mix.clip) as Track, mix, time: mix.time, since: now() };
    this.#voices.set(mix.id, voice);
    voice.mix = mix;
    if (voice.nodes) voice.nodes.follow(mix);
    else if (now() - voice.since > PATIENCE) Object.assign(voice, { time: mix.time, since: now() });
  }

  #load({ key, data }: AudioClip): void {
    const track: Track = {};
    this.#tracks.set(key, track);
    if ('channels' in data) track.buffer = bufferOf(data);
    else this.#decode(data, track);
  }

  async #decode({ path, bytes }: AudioFile, track: Track): Promise<void> {
    try {
      // Decoding takes the bytes away, so it gets a copy.
      track.buffer = await this.#context.decodeAudioData(new Uint8Array(bytes).buffer);
    } catch (cause) {
      const message = `${path}: This browser cannot decode it (${reasonIn(cause)}).`;
      if (this.#master) this.#warn({ code: 'unsupported-audio', message, fix: 'Save it as MP3, or as 16-bit WAV.' });
    }
    this.startDue();
  }
}

function bufferOf({ channels, sampleRate }: AudioSamples): AudioBuffer {
  const buffer = new AudioBuffer({ length: channels[0].length, numberOfChannels: channels.length, sampleRate });
  for (const [i, samples] of channels.entries()) buffer.copyToChannel(samples, i);
  return buffer;
}

function now(): number {
  return performance.now() / 1000;
}
