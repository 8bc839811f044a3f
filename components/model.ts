import type { Asset } from '../engine/assets/asset.ts';
import type { Clip } from '../engine/assets/clip.ts';
import { assetField } from '../engine/ecs/asset-field.ts';
import { component, derived } from '../engine/ecs/component.ts';
import { field } from '../engine/ecs/fields.ts';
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

/** On a `Model` once a file has arrived for it: the file's key, and the scene that was asked for. */
export const Placement = derived('Placement', { key: field.string(''), scene: Model.fields.scene });

/** On each entity that a model makes. A node is `PartOf` the `Model`, and each of a node's several primitives is `PartOf` the node. */
export const ModelNode = derived('ModelNode', {
  /** As the file has it, with accents composed. */
  name: field.string(''),
  /** It stands in for a node that has been asked for by name and has not arrived. */
  isAwaited: field.boolean(false),
});
