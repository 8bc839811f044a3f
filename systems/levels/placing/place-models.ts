import { Rig } from '../../../components/animation.ts';
import { AssetFailed, assetOf } from '../../../components/assets.ts';
import { Model, type ModelFile, Placement } from '../../../components/model.ts';
import { Collider } from '../../../components/physics.ts';
import { ChildOf } from '../../../components/transform.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import { componentValue } from '../../../engine/ecs/component.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Fault } from '../../../engine/error.ts';
import { quote } from '../../../engine/suggest.ts';
import { aboutFile } from '../../assets/file-error.ts';
import { isPlaced, nameOf, nodesOf } from '../node-of.ts';
import type { Blueprint, SceneBlueprint } from './blueprint.ts';
import { type Copy, readCopy } from './read-copy.ts';
import { ownersOf } from './referrers.ts';
import { spawnCopy } from './spawn-copy.ts';

const Edited = query(Model, changed(Model));

/** A scene's warnings are given for its first copy, and not for each of a forest. */
const Seen = resource('SeenScenes', () => new WeakSet<SceneBlueprint>());

export interface Placed extends Omit<Copy, 'nodes'> {
  readonly path: string;
}

/** A model keeps the nodes that it has until another file has arrived and been found sound. */
export function placeModels(world: World): void {
  for (const model of world.removed(Model)) if (world.isAlive(model) && !world.has(model, Model)) clear(world, model);
  for (const model of world.query(Edited)) update(world, model);
}

function update(world: World, model: Entity): void {
  const { src } = world.get(model, Model);
  if (src === null && world.has(model, Placement)) clear(world, model);
  if (!isPlaced(world, model)) placeNow(world, model);
}

/** If its file has arrived. Faults are warned of. */
export function placeNow(world: World, model: Entity): void {
  if (!assetOf(world, world.get(model, Model).src)) return;
  const { path, report } = placeModel(world, model);
  for (const fault of [...report.warnings, ...report.errors]) world.resource(Warn)(aboutFile(path, fault));
  for (const { file, subject, ...fault } of report.errors) world.send(AssetFailed, { ...fault, path });
  // A system is not shown its own changes.
  for (const node of nodesOf(world, model)) if (world.has(node, Model)) update(world, node);
}

function clear(world: World, model: Entity): void {
  for (const node of nodesOf(world, model)) world.despawn(node);
  world.remove(model, Placement, Rig);
  reshapeColliders(world, model);
}

/** Its file must have arrived. If there are errors, the world is left as it is. */
export function placeModel(world: World, model: Entity): Placed {
  const { src, scene: wanted } = world.get(model, Model);
  const file = assetOf<ModelFile>(world, src) as Blueprint;
  const { key, path } = file;
  const scene = sceneOf(world, model);
  const isInItself = ownersOf(world, model).some((owner) => world.has(owner, Placement) && world.get(owner, Placement).key === key);
  if (!scene || isInItself) {
    const fault = { ...(scene ? IN_ITSELF : unknownScene(file, wanted)), file: path, entity: nameOf(world, model), subject: model };
    return { path, files: [], report: { errors: [fault], warnings: [] } };
  }
  const { nodes, files, report } = readCopy(world, model, scene, path);
  if (report.errors.length > 0) return { path, files: [], report };
  spawnCopy(world, model, nodes, file);
  world.add(model, componentValue(Placement, { key, src, scene: wanted, nodes: nodes.map(({ nodeKey }) => nodeKey) }));
  reshapeColliders(world, model);
  const warnings = world.resource(Seen).has(scene) ? [] : report.warnings;
  world.resource(Seen).add(scene);
  return { path, files, report: { errors: [], warnings } };
}

/** The one that the model asks for, if its file has it. The file must have arrived. */
export function sceneOf(world: World, model: Entity): SceneBlueprint | undefined {
  const { src, scene: wanted } = world.get(model, Model);
  const { scenes, defaultScene } = assetOf<ModelFile>(world, src) as Blueprint;
  if (wanted === null) return defaultScene;
  return scenes.find(({ name }) => name === wanted.normalize()) ?? scenes.find((_, place) => `${place}` === wanted);
}

const IN_ITSELF: Fault = {
  code: 'model-in-itself',
  field: 'Model.src',
  message: 'The file is placed inside itself, which would never end.',
  fix: "Take that Model out of the node's extras.",
};

function unknownScene({ scenes }: Blueprint, wanted: string | null): Fault {
  const fix = `Choose from ${quote(scenes.map(({ name }, place) => name || `${place}`))}.`;
  return { code: 'unknown-scene', field: 'Model.scene', message: `The file has no scene ${quote(wanted)}.`, fix };
}

/** A collider on the model, or on a model that holds it, takes its shape from the nodes. */
function reshapeColliders(world: World, model: Entity): void {
  for (let at: Entity | null = model; at; at = world.target(at, ChildOf)) if (world.has(at, Collider)) world.markChanged(at, Collider);
}
