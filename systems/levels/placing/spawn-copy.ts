import { Bone, Rig, Skin } from '../../../components/animation.ts';
import { Staged } from '../../../components/level.ts';
import { Material } from '../../../components/material.ts';
import { Mesh } from '../../../components/mesh.ts';
import { Amendment, AsPlaced, ModelNode, type NodeChanges } from '../../../components/model.ts';
import { Name } from '../../../components/name.ts';
import { PartOf } from '../../../components/room.ts';
import { ChildOf, Transform } from '../../../components/transform.ts';
import { hollow } from '../../../engine/assets/asset.ts';
import { mapAssets, mapPaths } from '../../../engine/assets/field-paths.ts';
import type { Geometry } from '../../../engine/assets/geometry.ts';
import { resolvePath } from '../../../engine/assets/paths.ts';
import { type Bundle, type ComponentType, type ComponentValue, componentValue, toValue } from '../../../engine/ecs/component.ts';
import { Dormant } from '../../../engine/ecs/dormant.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { requireFields } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { dormancyOf, nameOf, nodesOf, standIn } from '../node-of.ts';
import type { Blueprint } from './blueprint.ts';
import type { NodeDraft } from './read-copy.ts';

/** Makes the nodes entities, in place of those that the model had. One whose name is in both stays the same entity. */
export function spawnCopy(world: World, model: Entity, nodes: readonly NodeDraft[], { clips, path }: Blueprint): void {
  const kept = new Set(nodes.flatMap(({ former, wards }) => [...wards.values(), ...(former ? [former] : [])]));
  const leaving = nodesOf(world, model).filter((node) => !kept.has(node));
  const wards = new Set(nodes.flatMap(({ wards }) => [...wards.values()]));
  for (const entity of kept) strip(world, entity, wards.has(entity) ? [Amendment] : []);
  for (const entity of leaving) world.despawn(entity);

  const dormancy = dormancyOf(world, model);
  const entities = nodes.map(({ former }) => former ?? world.spawn(dormancy));
  const prefix = nameOf(world, model);
  for (const node of nodes) {
    const entity = entities[node.index];
    const { name, bone, pieces } = node.blueprint;
    const own = node.bundleIn(world, ({ index }) => entities[index]);
    world.add(entity, own, skinOf(node, own, model), PartOf(model), componentValue(ModelNode, { name, key: node.nodeKey }));
    world.add(entity, asPlaced(own, node.amendment?.changes));
    if (name) world.add(entity, Name({ value: prefix === undefined ? name : `${prefix}/${name}` }));
    for (const [wardName, ward] of node.wards) world.add(ward, standIn(entity, wardName));
    if (bone !== undefined) world.add(entity, Bone({ rig: model, name: bone }));
    for (const piece of pieces.map((plain) => restyle(plain, node, path))) {
      world.spawn(dormancy, piece, asPlaced(piece), skinOf(node, piece, model), PartOf(entity), ChildOf(entity), ModelNode);
    }
  }
  for (const { index, amendment } of nodes) if (amendment?.changes === null) world.despawn(entities[index]);
  if (nodes.some(({ blueprint }) => blueprint.bone !== undefined)) world.add(model, Rig({ clips }));
  else if (leaving.length + kept.size > 0) world.remove(model, Rig);
}

function asPlaced(own: readonly ComponentValue[], amended: NodeChanges | null = null): ComponentValue {
  const components = new Map(own.map(({ type, values }) => [type, mapAssets(type.fields, values, hollow)]));
  return componentValue(AsPlaced, { components, amended });
}

function strip(world: World, node: Entity, spared: readonly ComponentType[]): void {
  const staying = [...spared, Dormant, Staged, Transform, ...Transform.requires.map((requirement) => toValue(requirement).type)];
  for (const part of world.sources(node, PartOf)) world.despawn(part);
  world.remove(node, ...world.componentsOf(node).filter((type) => !staying.includes(type)));
}

function skinOf({ blueprint: { skeleton } }: NodeDraft, components: readonly ComponentValue[], rig: Entity): Bundle {
  const geometry = components.find(({ type }) => type === Mesh)?.values.geometry as Geometry | null | undefined;
  return skeleton && geometry?.joints ? Skin({ rig, skeleton }) : [];
}

/** A `Material` in a node's extras changes that of each of its pieces. */
function restyle(piece: readonly ComponentValue[], { json }: NodeDraft, file: string): ComponentValue[] {
  const written = json[Material.name];
  return piece.map((value) => {
    if (!written || value.type !== Material) return value;
    const changes = requireFields(Material.fields, written, Material.name, value.values);
    return componentValue(Material, { ...value.values, ...mapPaths(Material.fields, changes, '', (path) => resolvePath(file, path)) });
  });
}
