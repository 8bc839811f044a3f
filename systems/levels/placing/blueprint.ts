// A model as plain data, from which any number of copies are placed.
import type { ModelFile } from '../../../components/model.ts';
import type { Skeleton } from '../../../engine/assets/skeleton.ts';
import type { ComponentValue } from '../../../engine/ecs/component.ts';
import type { Values } from '../../../engine/ecs/schema.ts';

export interface NodeBlueprint {
  /** Empty if it has none. */
  readonly name: string;
  /** Its place among the nodes of its scene, which comes before this one's. */
  readonly parent: number | undefined;
  readonly components: readonly ComponentValue[];
  /** A child entity for each primitive of each instance, where there is more than the node can hold itself. */
  readonly pieces: readonly (readonly ComponentValue[])[];
  /** Those of its mesh, camera and light, and then its own. */
  readonly extras: readonly Values[];
  readonly bone?: string;
  readonly skeleton?: Skeleton;
}

export interface SceneBlueprint {
  readonly name: string;
  readonly nodes: readonly NodeBlueprint[];
}

export interface Blueprint extends ModelFile {
  readonly path: string;
  readonly scenes: readonly SceneBlueprint[];
  readonly defaultScene: SceneBlueprint;
}
