import { ParticleEmitter, Sky, yaw } from 'transom-engine';
import type { Door } from '../../kit/building.ts';
import type { Plot } from '../../kit/exhibit.ts';
import { IVORY, plaster, tiles, turf } from '../../kit/finishes.ts';
import { cloudDeck, tree } from '../../kit/plants.ts';
import { cylinder } from '../../kit/shapes.ts';
import { terrace } from './terrace.ts';

/** Cherry trees on a spring morning. */
export function buildOrchard(plot: Plot): Door {
  const room = plot.room(
    'orchard',
    { ambient: '#787078' },
    Sky({ zenith: '#58a8ec', horizon: '#ffe4ec', ground: '#c8d8f8', lighting: 0.6 }),
  );
  room.sun({ bearing: 1.75, elevation: 0.75, color: '#fff0dc', intensity: 2.8 });
  cloudDeck(room, '#ffffff');
  for (const [x, z] of [
    [-3.6, 0],
    [3.6, 0],
    [0, -3.4],
  ]) {
    room.form([x, 0, z], cylinder(1.5, 0.1, 48), plaster(IVORY));
    room.form([x, 0, z], cylinder(1.35, 0.12, 48), turf('#8cc058'));
    tree(room.at([x, 0, z], yaw(x), 0.7), '#ffa8c4');
  }
  const fall = { rate: 70, lifetime: [6, 6], prewarm: 6, speed: [-0.6, -0.4], spread: 0.7, size: [0.05, 0.08] } as const;
  room.put(
    [0, 2.8, 0],
    ParticleEmitter({ ...fall, shape: 'disc', shapeSize: [11, 0, 9], color: '#ff9cc0', opacityOverLife: [0, 1, 1, 1, 1] }),
  );
  return terrace(room, tiles('#f0d4bc', 0.8), plaster(IVORY));
}
