import type { Asset } from '../engine/assets/asset.ts';
import type { Clip } from '../engine/assets/clip.ts';
import { assetField } from '../engine/ecs/asset-field.ts';
import { type ComponentType, component, derived } from '../engine/ecs/component.ts';
import { field, opaque } from '../engine/ecs/fields.ts';
import type { Values } from '../engine/ecs/schema.ts';
import { Transform } from './transform.ts';

/** A glTF file that has been read. */
export interface ModelFile extends Asset {
  readonly kind: 'model';
  /** A clip with no name in the file is called by its place, from "0". */
  readonly clips: readonly Clip[];
}

/** Places the nodes of a glTF file as entities under this one, when the file arrives. They go when it does. */
export const Model = component(
  'Model',
  {
    src: assetField<ModelFile>('model', { doc: 'A .glb or .gltf file, relative to the level.' }),
    scene: field.optional(field.string(''), {
      doc: 'The name of a scene, or its place from "0". null is the default scene, or the first.',
    }),
  },
  { requires: [Transform] },
);

/** On a `Model` once a file has arrived for it: the file's key, the `src` and scene that were asked for, and the keys of its nodes. */
export const Placement = derived('Placement', {
  key: field.string(''),
  src: opaque<ModelFile | string>(),
  scene: Model.fields.scene,
  nodes: field.list(field.string('')),
});

/** On each entity that a model makes. A node is `PartOf` the `Model`, and each of a node's several primitives is `PartOf` the node. */
export const ModelNode = derived('ModelNode', {
  /** As the file has it, with accents composed. */
  name: field.string(''),
  /** What a level calls it: its name or, with none of its own, "#" and its place in the scene. A piece has none. */
  key: field.string(''),
  /** It stands in for a node that has been asked for by name and has not arrived. */
  isAwaited: field.boolean(false),
});

/** By component, the fields to write, or `null` to remove it. */
export type NodeChanges = ReadonlyMap<ComponentType, Values | null>;

/** What a level's `nodes` asks of a node, until its model is placed. Entities in it are handles. No `changes` leaves the node out. */
export const Amendment = derived('Amendment', { changes: opaque<NodeChanges | null>(), isSaved: field.boolean(false) });

/** What placing gave a node, with the file's geometry and pictures hollow, and what of that was amended. A save tells how it differs. */
export const AsPlaced = derived('AsPlaced', {
  components: opaque<ReadonlyMap<ComponentType, Values>>(),
  amended: opaque<NodeChanges | null>(),
});
