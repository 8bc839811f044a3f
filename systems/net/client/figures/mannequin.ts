// The body of a player who has no other. Its helmet holds the eye, and has no inside, so it is never in the player's own way.
import { Unsaved } from '../../../../components/level.ts';
import { Material } from '../../../../components/material.ts';
import { Mesh } from '../../../../components/mesh.ts';
import { ChildOf, Transform } from '../../../../components/transform.ts';
import type { Geometry } from '../../../../engine/assets/geometry.ts';
import type { Bundle } from '../../../../engine/ecs/component.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { Color, Vec3 } from '../../../../engine/ecs/fields.ts';
import { resource } from '../../../../engine/ecs/resource.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { pitch, yaw } from '../../../../engine/math/rotation.ts';
import { capsule, patch } from './shapes.ts';

/** Metres. The mannequin is built for an eye at this height, and scaled to its player's. */
export const EYE_HEIGHT = 1.6;
export const HIP_HEIGHT = 0.78;
/** The body stands this far behind the eye, so that a player can look down past their chest. */
const SET_BACK = 0.16;
const HELMET = 0.22;
const LEG_BONE = 0.34;
const ARM_BONE = 0.24;

const SHELL = { color: '#f3efe6', roughness: 0.45 } as const;
const RUBBER = { color: '#39414f' } as const;
const VISOR = { color: '#141a26', roughness: 0.2 } as const;
const EYES = { color: '#c9f6ff', unlit: true, castsShadows: false } as const;

const Shapes = resource('MannequinShapes', () => ({
  chest: capsule(0.21, 0.27),
  pack: capsule(0.13, 0.17),
  helmet: capsule(HELMET, 0),
  visor: patch(HELMET + 0.006, 0.95, 0.5),
  eye: patch(HELMET + 0.01, 0.1, 0.17),
  leg: capsule(0.085, LEG_BONE),
  arm: capsule(0.062, ARM_BONE),
  boot: capsule(0.09, 0.12),
  glove: capsule(0.078, 0),
}));

export interface Limb {
  /** -1 is the left. */
  readonly side: number;
  readonly upper: Entity;
  readonly lower: Entity;
}

/** Its joints. At rest it stands on the origin of `root`, facing -Z, with every limb hanging straight. */
export interface Mannequin {
  readonly root: Entity;
  readonly hips: Entity;
  readonly chest: Entity;
  readonly head: Entity;
  readonly legs: readonly Limb[];
  readonly arms: readonly Limb[];
}

export function spawnMannequin(world: World, avatar: Entity, color: Color, eyeHeight: number): Mannequin {
  const shapes = world.resource(Shapes);
  const suit = { color, roughness: 0.6 };
  const size = eyeHeight / EYE_HEIGHT;
  const look = (geometry: Geometry, material: Partial<typeof Material.defaults>): Bundle => [Mesh({ geometry }), Material(material)];
  const part = (parent: Entity, pose: Partial<typeof Transform.defaults>, ...bundle: Bundle[]): Entity =>
    world.spawn(ChildOf(parent), Transform(pose), bundle);
  const limb = (parent: Entity, side: number, position: Vec3, bone: Geometry, length: number): Limb => {
    const upper = part(parent, { position }, look(bone, suit));
    return { side, upper, lower: part(upper, { position: [0, -length, 0] }, look(bone, suit)) };
  };

  const root = part(avatar, { position: [0, 0, SET_BACK * size], scale: [size, size, size] }, Unsaved);
  const hips = part(root, { position: [0, HIP_HEIGHT, 0] });
  const chest = part(hips, {});
  part(chest, { position: [0, 0.42, 0], scale: [1, 1, 0.72] }, look(shapes.chest, suit));
  part(chest, { position: [0, 0.42, 0.13], scale: [1.15, 1, 0.7] }, look(shapes.pack, SHELL));
  const head = part(chest, { position: [0, EYE_HEIGHT - HIP_HEIGHT, -0.02] }, look(shapes.helmet, SHELL));
  part(head, {}, look(shapes.visor, VISOR));
  const legs = [-1, 1].map((side) => limb(hips, side, [side * 0.105, 0, 0], shapes.leg, LEG_BONE));
  const arms = [-1, 1].map((side) => limb(chest, side, [side * 0.24, 0.46, 0], shapes.arm, ARM_BONE));
  for (const side of [-1, 1]) part(head, { rotation: yaw(side * 0.3) }, look(shapes.eye, EYES));
  for (const { lower } of legs)
    part(lower, { position: [0, -LEG_BONE - 0.01, 0.01], rotation: pitch(Math.PI / 2), scale: [1.1, 1, 1] }, look(shapes.boot, RUBBER));
  for (const { lower } of arms) part(lower, { position: [0, -ARM_BONE - 0.03, 0] }, look(shapes.glove, SHELL));
  return { root, hips, chest, head, legs, arms };
}
