// Every sound in the gallery is worked out here, sample by sample.
import { type AudioClip, audioClip, resource } from 'transom-engine';
import { chance } from './site.ts';

const RATE = 16_000;

/** `notes` are when each is struck, in seconds, and its pitch, in semitones from middle C. Those that ring past the end wrap round. */
function musicBox(seconds: number, notes: (readonly [time: number, pitch: number])[]): AudioClip {
  const samples = new Float32Array(seconds * RATE);
  for (const [time, pitch] of notes) {
    const [first, step] = [Math.round(time * RATE), (2 * Math.PI * 261.63 * 2 ** (pitch / 12)) / RATE];
    for (let at = 0, level = 0.16; level > 0.002; at++, level *= 0.99975) {
      samples[(first + at) % samples.length] += Math.min(at / 60, 1) * level * Math.sin(step * at + 6 * level * Math.sin(step * at));
    }
  }
  return audioClip({ samples, sampleRate: RATE });
}

function wave(seconds: number, at: (time: number) => number): AudioClip {
  return audioClip({ samples: new Float32Array(seconds * RATE).map((_, index) => at(index / RATE)), sampleRate: RATE });
}

/** For each bar: the bass, the note that answers it, and three beats of tune, in which null holds the last. */
const WALTZ = [
  [-12, -5, 4, 7, 12],
  [-8, -1, 11, null, 7],
  [-7, 0, 9, 12, 9],
  [-12, -5, 7, null, null],
  [-10, -3, 5, 9, 14],
  [-12, -5, 12, 7, 4],
  [-5, -1, 5, 2, 11],
  [-12, -5, 12, null, null],
] as const;
const BEAT = 0.5;

export function waltz(): AudioClip {
  const notes = WALTZ.flatMap(([bass, answer, ...tune], bar) =>
    tune.flatMap((pitch, beat) =>
      [beat ? answer : bass, pitch].flatMap((note) => (note === null ? [] : [[(3 * bar + beat) * BEAT, note] as const])),
    ),
  );
  return musicBox(3 * BEAT * WALTZ.length, notes);
}

export function splashing(): AudioClip {
  let level = 0;
  return wave(3, (time) => {
    level += (chance(time * RATE) - 0.5 - level) * 0.45;
    return level * (0.4 + 0.2 * chance(Math.floor(time * 40)));
  });
}

export const Effects = resource('gallery:Effects', () => ({
  chime: musicBox(
    1.5,
    [0, 4, 7, 12].map((pitch, index) => [0.09 * index, pitch + 7]),
  ),
  shot: wave(0.3, (time) => 0.3 * Math.sin(-380 * Math.exp(-14 * time) + 900 * time) * Math.exp(-16 * time)),
  knock: wave(0.2, (time) => 0.4 * (Math.sin(900 * time) + 0.4 * Math.sin(2300 * time)) * Math.exp(-35 * time)),
}));
