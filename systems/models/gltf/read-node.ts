import type { Mesh as GltfMesh, Node, Property } from '@gltf-transform/core';
import type { InstancedMesh, Light, Visibility } from '@gltf-transform/extensions';
import { Morph } from '../../../components/animation.ts';
import { Transform } from '../../../components/transform.ts';
import { Hidden } from '../../../components/visibility.ts';
import type { LoadContext } from '../../../engine/assets/loader.ts';
import type { ComponentValue } from '../../../engine/ecs/component.ts';
import { isRecord, type Values } from '../../../engine/ecs/schema.ts';
import type { Numbers } from '../../../engine/math/vector.ts';
import type { NodeBlueprint } from '../../levels/placing/blueprint.ts';
import { floatsOf } from './accessors.ts';
import { readCamera, readLight } from './read-fixtures.ts';
import type { ReadRig } from './read-rig.ts';

/** What the nodes of a file share. */
export interface Stock extends ReadRig {
  /** A `Mesh` and a `Material` for each primitive. */
  readonly meshes: ReadonlyMap<GltfMesh, readonly ComponentValue[][]>;
  readonly context: LoadContext;
}

export function readNode(node: Node, stock: Stock): Omit<NodeBlueprint, 'parent'> {
  const [mesh, camera, skin] = [node.getMesh(), node.getCamera(), node.getSkin()];
  const light = node.getExtension<Light>('KHR_lights_punctual');
  const primitives = (mesh && stock.meshes.get(mesh)) ?? [];
  const instances = instancesOf(node);
  const pieces = instances?.flatMap((instance) => primitives.map((primitive) => [instance, ...primitive])) ?? primitives;
  const isOnePiece = !instances && pieces.length === 1;

  const components = [transformOf(node.getTranslation(), node.getRotation(), node.getScale()), ...(isOnePiece ? pieces[0] : [])];
  if (mesh?.listPrimitives().some((primitive) => primitive.listTargets().length > 0)) {
    components.push(Morph({ weights: node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights() }));
  }
  if (camera) components.push(...readCamera(camera, stock.context));
  if (light) components.push(readLight(light));
  if (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) components.push(Hidden());
  return {
    name: node.getName().normalize(),
    components,
    pieces: isOnePiece ? [] : pieces,
    extras: extrasOf(mesh, camera, light, node),
    bone: stock.bones.get(node),
    skeleton: skin ? stock.skeletons.get(skin) : undefined,
  };
}

export function extrasOf(...owners: (Property | null)[]): Values[] {
  return owners.map((owner) => owner?.getExtras() ?? {}).filter((extras) => isRecord(extras) && Object.keys(extras).length > 0);
}

/** A matrix that scales an axis to nothing holds no rotation. */
function transformOf(position?: Numbers, rotation?: Numbers, scale?: Numbers): ComponentValue {
  const [at, turned, scaled] = [position, rotation, scale].map((lanes) => lanes && Float64Array.from(lanes));
  return Transform({ position: at, rotation: turned && Math.hypot(...turned) > 0 ? turned : undefined, scale: scaled });
}

function instancesOf(node: Node): ComponentValue[] | undefined {
  const instancing = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const count = instancing?.listAttributes()[0]?.getCount();
  if (!count) return undefined;
  const accessors = ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) => instancing?.getAttribute(name));
  const [positions, rotations, scales] = accessors.map((accessor) => (accessor ? floatsOf(accessor) : undefined));
  return Array.from({ length: count }, (_, i) =>
    transformOf(positions?.subarray(i * 3, i * 3 + 3), rotations?.subarray(i * 4, i * 4 + 4), scales?.subarray(i * 3, i * 3 + 3)),
  );
}
