import type { Animation, AnimationChannel, Node, Root, Skin } from '@gltf-transform/core';
import { type ChannelInput, type Clip, clip } from '../../../engine/assets/clip.ts';
import { type Skeleton, skeleton } from '../../../engine/assets/skeleton.ts';
import { MATRIX_LANES } from '../../../engine/math/matrix.ts';
import { floatsOf } from './accessors.ts';
import { labelOf, reading } from './refusals.ts';

const PROPERTIES = { translation: 'position', rotation: 'rotation', scale: 'scale', weights: 'weights' } as const;
const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;

export interface ReadRig {
  /** The nodes that a skin or a channel names. */
  readonly bones: ReadonlyMap<Node, string>;
  readonly skeletons: ReadonlyMap<Skin, Skeleton>;
  readonly clips: readonly Clip[];
}

export function readRig(root: Root): ReadRig {
  const joints = root.listSkins().flatMap((skin) => skin.listJoints());
  const targets = root
    .listAnimations()
    .flatMap((animation) => animation.listChannels().flatMap((channel) => channel.getTargetNode() ?? []));
  const bones = nameApart([...new Set([...joints, ...targets])]);
  const skeletons = root.listSkins().map((skin) => [skin, reading(labelOf('skin', skin), () => readSkeleton(skin, bones))] as const);
  const clips = Array.from(nameApart(root.listAnimations()), ([animation, name]) =>
    reading(labelOf('animation', animation), () => readClip(animation, name, bones)),
  );
  return { bones, skeletons: new Map(skeletons), clips };
}

/** glTF lets names be missing or shared. The first keeps a name, and the rest are told apart by their places. */
function nameApart<Thing extends Node | Animation>(things: readonly Thing[]): Map<Thing, string> {
  const taken = new Set<string>();
  const names = new Map<Thing, string>();
  for (const [i, thing] of things.entries()) {
    let name = thing.getName() || `${i}`;
    while (taken.has(name)) name = `${name} ${i}`;
    taken.add(name);
    names.set(thing, name);
  }
  return names;
}

function readSkeleton(skin: Skin, names: ReadRig['bones']): Skeleton {
  const bones = skin.listJoints().map((joint) => names.get(joint) as string);
  const matrices = skin.getInverseBindMatrices();
  return skeleton({ bones, inverseBinds: matrices ? floatsOf(matrices).subarray(0, bones.length * MATRIX_LANES) : undefined });
}

function readClip(animation: Animation, name: string, bones: ReadRig['bones']): Clip {
  return clip({ name, channels: animation.listChannels().flatMap((channel) => readChannel(channel, bones) ?? []) });
}

/** A channel with no node belongs to an extension. */
function readChannel(channel: AnimationChannel, bones: ReadRig['bones']): ChannelInput | undefined {
  const [node, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
  const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
  if (!node || !path || !PROPERTIES[path] || !sampler || !input?.getCount() || !output) return undefined;
  return {
    bone: bones.get(node) as string,
    property: PROPERTIES[path],
    interpolation: INTERPOLATIONS[sampler.getInterpolation()],
    times: floatsOf(input),
    values: floatsOf(output),
  };
}
