// An artist's wooden mannequin, rigged and animated in code. It is 1.8 m tall, stands on its site and faces -Z.

import {
  Animator,
  Bone,
  type Clip,
  type Color,
  clip,
  combine,
  type Entity,
  pitch,
  type Quat,
  Rig,
  roll,
  type Vec3,
  yaw,
} from 'transom-engine';
import { Performer } from './attention.ts';
import { BRASS, gloss, metal } from './finishes.ts';
import { lathe, type Shape } from './shapes.ts';
import { QUARTER, SIDES, Site, steps } from './site.ts';

/** Metres covered in one second of the Walk clip. */
export const STRIDE = 1.4;

const KEYS = 12;

/** Hangs down from its joint. */
const limb = (length: number, radius: number): Shape =>
  lathe(
    [0, -length, radius * 0.55, 0.02 - length, radius * 0.75, 0.08 - length, radius, -length * 0.35, radius * 0.85, -0.06, 0, -0.02],
    12,
  );

const [THIGH, SHIN, ARM, HAND] = [limb(0.43, 0.08), limb(0.44, 0.058), limb(0.28, 0.048), limb(0.15, 0.04)];
const PELVIS = lathe([0, -0.08, 0.1, -0.06, 0.165, 0.02, 0.15, 0.1, 0.1, 0.15, 0, 0.16], 16);
const CHEST = lathe([0, 0, 0.1, 0.02, 0.15, 0.14, 0.19, 0.28, 0.16, 0.35, 0.05, 0.39, 0.035, 0.45], 16);
const HEAD = lathe([0, 0, 0.05, 0.015, 0.085, 0.07, 0.1, 0.14, 0.09, 0.2, 0.055, 0.24, 0, 0.255], 16);

/** The rotation of each bone, by its name, at a phase from 0 to 2π. */
type Posture = (phase: number) => Record<string, Quat>;

function looping(name: string, seconds: number, posture: Posture): Clip {
  const times = steps(0, KEYS).map((key) => (key * seconds) / KEYS);
  const poses = steps(0, KEYS).map((key) => posture((2 * Math.PI * key) / KEYS));
  const channel = (bone: string) => ({ bone, property: 'rotation', times, values: poses.flatMap((pose) => pose[bone]) }) as const;
  return clip({ name, channels: Object.keys(poses[0]).map(channel) });
}

function bothSides(pose: (side: number) => Record<string, Quat>): Record<string, Quat> {
  return Object.fromEntries(SIDES.flatMap((side) => Object.entries(pose(side)).map(([bone, rotation]) => [bone + side, rotation])));
}

const walk: Posture = (phase) => ({
  chest: combine(yaw(-0.12 * Math.sin(phase)), pitch(-0.06)),
  ...bothSides((side) => ({
    hip: pitch(0.12 + 0.45 * side * Math.sin(phase)),
    knee: pitch(-0.15 - 0.8 * Math.max(0, side * Math.cos(phase + 0.4))),
    shoulder: combine(roll(side * 0.1), pitch(-0.45 * side * Math.sin(phase))),
    elbow: pitch(0.45 - 0.2 * side * Math.sin(phase)),
  })),
});

const stand: Posture = (phase) => bothSides((side) => ({ shoulder: roll(side * (0.16 + 0.02 * Math.sin(phase))), hip: roll(side * 0.04) }));

const wave: Posture = (phase) => ({
  ...stand(phase),
  head: roll(0.1 * Math.sin(phase)),
  shoulder1: roll(2),
  elbow1: roll(0.8 + 0.4 * Math.sin(2 * phase)),
});

const ponder: Posture = (phase) => ({
  chest: pitch(-0.5 + 0.04 * Math.sin(phase)),
  head: combine(yaw(0.3 * Math.sin(phase)), pitch(-0.2)),
  ...bothSides((side) => ({ shoulder: combine(roll(side * 0.3), pitch(0.7)), elbow: pitch(0.5) })),
});

/** Gives the entity that has the `Animator`. */
export function figure(site: Site, color: Color, playing: 'Walk' | 'Stand' | 'Wave' | 'Ponder'): Entity {
  const clips = [looping('Walk', 1, walk), looping('Stand', 4, stand), looping('Wave', 2, wave), looping('Ponder', 7, ponder)];
  const rig = site.put([0, 0, 0], Rig({ clips }), Animator({ clip: playing }), Performer);
  const bone = (parent: Site, name: string, position: Vec3, shape: Shape, joint: number): Site => {
    const part = new Site(site.world, parent.put(position, Bone({ rig, name })));
    part.at([0, 0, 0], undefined, [1, 1, shape === CHEST || shape === PELVIS ? 0.68 : 1]).form([0, 0, 0], shape, gloss(color));
    if (joint > 0) part.ball([0, 0, 0], joint, metal(BRASS));
    return part;
  };

  const pelvis = bone(new Site(site.world, rig), 'pelvis', [0, 0.95, 0], PELVIS, 0);
  const chest = bone(pelvis, 'chest', [0, 0.15, 0], CHEST, 0.075);
  bone(chest, 'head', [0, 0.43, 0], HEAD, 0);
  for (const side of SIDES) {
    const knee = bone(bone(pelvis, `hip${side}`, [side * 0.095, -0.03, 0], THIGH, 0.06), `knee${side}`, [0, -0.43, 0], SHIN, 0.05);
    knee.at([0, -0.455, 0.06], pitch(QUARTER), [1.2, 1.6, 0.9]).form([0, 0, 0], HAND, gloss(color));
    const elbow = bone(bone(chest, `shoulder${side}`, [side * 0.21, 0.3, 0], ARM, 0.05), `elbow${side}`, [0, -0.28, 0], ARM, 0.037);
    elbow.form([0, -0.25, 0], HAND, gloss(color));
  }
  return rig;
}

/** A site that turns about its Y, once in so many seconds. */
export function turntable(site: Site, seconds: number): Site {
  const rig = site.put(
    [0, 0, 0],
    Rig({ clips: [looping('Turn', seconds, (phase) => ({ top: yaw(phase) }))] }),
    Animator({ clip: 'Turn' }),
    Performer,
  );
  return new Site(site.world, new Site(site.world, rig).put([0, 0, 0], Bone({ rig, name: 'top' })));
}
