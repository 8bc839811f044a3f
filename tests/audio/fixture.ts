import { audioClip, audioPlugin, Heard, Sound } from 'transom-engine';
import { MixOutput } from '../../systems/audio/mix.ts';

/** Every sample is the same, so what comes out of a mixer is its gain. */
export const steady = (seconds = 1) => audioClip({ samples: new Float32Array(8000 * seconds).fill(1), sampleRate: 8000 });
const HUM = steady();

/** Gives a scene of the portal tests sound. Its mixes are cloned, as they would be on their way out of a worker. */
export async function withSound(making) {
  const scene = await making;
  const { app, world, place } = scene;
  const mixes = [];
  await app.addPlugins(audioPlugin);
  world.insertResource(MixOutput, (mix) => mixes.push(structuredClone(mix)));
  return {
    ...scene,
    mixes,
    radio: (pose = {}, values = {}, ...rest) => place(pose, Sound({ src: HUM, loop: true, ...values }), rest),
    /** Runs a frame, and gives the gain and direction of a sound in it. */
    hear(sound, action) {
      scene.step(action);
      const voice = world.resource(Heard).find(({ entity }) => entity === sound);
      return voice ? [voice.gain, ...voice.direction] : [0, 0, 0, 0];
    },
  };
}

/** A 16-bit mono WAV file of a 440 Hz tone at half of full scale. */
export function wav(seconds = 0.5, rate = 8000) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => 16_384 * Math.sin((2 * Math.PI * 440 * i) / rate));
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  const words = { 4: 36 + samples.byteLength, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate, 32: 0x100002, 40: samples.byteLength };
  for (const [at, word] of Object.entries(words)) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([header, new Uint8Array(samples.buffer)]);
}
