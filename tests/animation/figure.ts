import {
  Animator,
  Bone,
  ChildOf,
  clip,
  combine,
  DrawnTransform,
  geometry,
  Material,
  Mesh,
  Morph,
  pitch,
  Rig,
  roll,
  Skin,
  skeleton,
  Transform,
  yaw,
} from 'transom-engine';
import { mat4d, vec3d } from 'wgpu-matrix';

export const SKIN = '#ffffff';
export const LANTERN = '#ffff00';
export const RADIUS = 0.16;

const HEIGHT = 1.6;
const SIDES = 8;
const RINGS = 13;

/** A closed column on a chain of bones up its middle, with a belly and a nose to morph. */
export function column(boneCount = 4) {
  const lists = { positions: [], normals: [], tangents: [], uvs: [], joints: [], weights: [], indices: [] };
  const [belly, nose] = [{ positions: [], normals: [] }, { positions: [] }];
  for (let ring = 0; ring < RINGS; ring++) {
    const up = ring / (RINGS - 1);
    const radius = ring % (RINGS - 1) === 0 ? 0 : RADIUS;
    const along = up * (boneCount - 1);
    const joint = Math.min(Math.floor(along), boneCount - 2);
    for (let side = 0; side < SIDES; side++) {
      const [x, z] = [Math.sin, Math.cos].map((wave) => wave((side / SIDES) * 2 * Math.PI));
      const bulge = 0.2 * Math.sin(up * Math.PI) ** 2;
      lists.positions.push(x * radius, up * HEIGHT, z * radius);
      lists.normals.push(x, 0, z);
      lists.tangents.push(z, 0, -x, 1);
      lists.uvs.push(side / SIDES, up);
      lists.joints.push(joint, joint + 1, 0, 0);
      lists.weights.push(joint + 1 - along, along - joint, 0, 0);
      belly.positions.push(x * bulge, 0, z * bulge);
      belly.normals.push(0, -0.6 * Math.sin(up * 2 * Math.PI), 0);
      nose.positions.push(ring === RINGS - 3 && side === 2 ? 0.4 : 0, 0, 0);
      const [here, next] = [side, (side + 1) % SIDES].map((at) => ring * SIDES + at);
      if (ring < RINGS - 1) lists.indices.push(here, next, next + SIDES, here, next + SIDES, here + SIDES);
    }
  }
  const gap = HEIGHT / (boneCount - 1);
  const bones = Array.from({ length: boneCount }, (_, i) => `spine${i}`);
  const inverseBinds = bones.flatMap((_, i) => [...mat4d.translation([0, -i * gap, 0])]);
  const bend = combine(pitch(-1.8 / boneCount), combine(roll(0.4 / boneCount), yaw(0.8 / boneCount)));
  const channels = [
    ...bones.map((bone) => ({ bone, property: 'rotation', times: [0, 1], values: [...yaw(0), ...bend] })),
    { bone: bones[1], property: 'scale', times: [0, 1], values: [1, 1, 1, 1.3, 0.9, 1] },
    { bone: 'body', property: 'weights', times: [0, 1], values: [0, 1, 0.8, 0.3] },
  ];
  return {
    gap,
    geometry: geometry({ ...lists, targets: [belly, nose] }),
    skeleton: skeleton({ bones, inverseBinds }),
    bow: clip({ name: 'Bow', channels }),
  };
}

const COLUMN = column();

/** A column that bows towards its -Z over one second, with a lantern on its top bone. It is held at `time`. */
export function figure(world, place, { time = 1, kind = COLUMN, finish = { unlit: true } } = {}) {
  const rig = world.spawn(place, Rig({ clips: [kind.bow] }), Animator({ clip: 'Bow', time, speed: 0, loop: false }));
  const bones = [];
  for (const [i, name] of kind.skeleton.bones.entries()) {
    bones.push(world.spawn(ChildOf(bones.at(-1) ?? rig), Bone({ rig, name }), Transform({ position: [0, i && kind.gap, 0] })));
  }
  const node = world.spawn(ChildOf(rig), Bone({ rig, name: 'body' }), Morph);
  const mesh = [Mesh({ geometry: kind.geometry }), Material({ color: SKIN, ...finish })];
  const body = world.spawn(ChildOf(node), mesh, Skin({ rig, skeleton: kind.skeleton }));
  const glass = [Mesh({ shape: 'sphere', radius: 0.14 }), Material({ color: LANTERN, unlit: true })];
  const lantern = world.spawn(ChildOf(bones.at(-1)), Transform({ position: [0.2, 0, -0.1] }), glass);
  return { rig, bones, node, body, lantern };
}

/** The figure's vertices in its room, by the formulas of the glTF specification. */
export function deformedOnCpu(world, { bones, node, body }) {
  const { positions, normals, tangents, joints, weights, targets, indices, uvs } = world.get(body, Mesh).geometry;
  const { inverseBinds } = world.get(body, Skin).skeleton;
  const blend = world.get(node, Morph).weights;
  const matrices = bones.map((bone, i) => mat4d.multiply(world.get(bone, DrawnTransform).matrix, inverseBinds.subarray(i * 16)));
  const out = { positions: [], normals: [], tangents: [], indices, uvs };
  for (let v = 0; v < positions.length / 3; v++) {
    const morph = (list, name) =>
      [0, 1, 2].map((c) => targets.reduce((sum, target, t) => sum + (blend[t] ?? 0) * (target[name]?.[v * 3 + c] ?? 0), list[v * 3 + c]));
    const skin = mat4d
      .identity()
      .map((_, c) => [0, 1, 2, 3].reduce((sum, i) => sum + weights[v * 4 + i] * matrices[joints[v * 4 + i]][c], 0));
    const turn = (vector, matrix) => vec3d.normalize(vec3d.transformMat4Upper3x3(vector, matrix));
    out.positions.push(...vec3d.transformMat4(morph(positions, 'positions'), skin));
    out.normals.push(...turn(morph(normals, 'normals'), mat4d.transpose(mat4d.inverse(skin))));
    out.tangents.push(...turn(tangents.subarray(v * 4), skin), tangents[v * 4 + 3]);
  }
  return out;
}
