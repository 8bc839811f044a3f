// What each entity of a placed model is given:
//   the model's own entity    Rig({ clips }), if the file has any animation or skin. The game adds the Animator.
//   a node                    Bone({ rig, name }), if a channel or a skeleton names it, and its Transform at rest.
//   a node with morph targets Morph({ weights }), with the file's default weights.
//   a skinned primitive       Skin({ rig, skeleton }), beside a Mesh whose geometry has joints and weights.
import { systemSet } from '../engine/app/system.ts';
import type { Clip } from '../engine/assets/clip.ts';
import type { Skeleton } from '../engine/assets/skeleton.ts';
import { madeAssetField } from '../engine/ecs/asset-field.ts';
import { component } from '../engine/ecs/component.ts';
import type { Entity } from '../engine/ecs/entity.ts';
import { event } from '../engine/ecs/event.ts';
import { field } from '../engine/ecs/fields.ts';
import { Transform } from './transform.ts';

/** Plays a clip of the entity's `Rig`. It waits until there is one, so it may be added while a `Model` loads. */
export const Animator = component('Animator', {
  clip: field.string('', { doc: 'The name of a clip, or "" for the pose at rest. A change fades to the start of the new one.' }),
  time: field.number(0, { min: 0, doc: 'Seconds into the clip. It counts by itself, and may be set.' }),
  speed: field.number(1, { min: -1000, max: 1000, doc: '0 holds the pose, and less plays backwards.' }),
  loop: field.boolean(true, { doc: 'If false, the clip holds its last pose and `ClipFinished` is sent.' }),
  fade: field.number(0.25, { min: 0, doc: 'Seconds that a change of clip takes.' }),
});

/** Sent once when a clip that does not loop reaches its end or, played backwards, its start. */
export const ClipFinished = event<{ readonly entity: Entity; readonly clip: string }>('ClipFinished');

/** The owner of a set of bones, with the clips that can move them. Each clip needs a name of its own. */
export const Rig = component('Rig', { clips: field.list(madeAssetField<Clip>('clip')) });

/** Lets the clips and skins of `rig` find this entity by `name`, which no other bone of that rig may have. */
export const Bone = component('Bone', { rig: field.entity({ whenGone: 'remove' }), name: field.string('') }, { requires: [Transform] });

/** Hangs the entity's `Mesh` on the bones of `rig`. They alone then place it: its own `Transform` does not. */
export const Skin = component(
  'Skin',
  { rig: field.entity({ whenGone: 'remove' }), skeleton: madeAssetField<Skeleton>('skeleton') },
  { requires: [Transform] },
);

const weights = field.list(field.number(0), { doc: 'One for each target, in order. Any that are left out are 0.' });

/** Blends the morph targets of the entity's `Mesh`, and of those of its children that have no `Morph` of their own. */
export const Morph = component('Morph', {
  // A clip writes into the list frame after frame, so whoever reads it gets a copy.
  weights: { ...weights, layout: { ...weights.layout, read: (lists, entity) => [...lists[entity]] } } as typeof weights,
});

/** The animation systems' sets, to order a game's systems against. */
export const AnimationSystems = {
  /** In `PostUpdate`, before transforms are propagated. To aim a head or plant a foot, write the bone after it. */
  Animate: systemSet('Animate'),
} as const;
