import { Camera } from '../../components/camera.ts';
import { Model } from '../../components/model.ts';
import { Name } from '../../components/name.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { quote, suggest } from '../../engine/suggest.ts';
import { nodesOf } from '../../systems/levels/node-of.ts';

const Cameras = query(Camera);

/** The level's cameras in the order of its file, then any others that are active, such as the game's, then those of its models. */
export function listCameras(world: World, levelEntities: readonly Entity[]): Entity[] {
  const all = world.query(Cameras).entities;
  const nodes = levelEntities.flatMap((entity) => (world.has(entity, Model) ? nodesOf(world, entity) : []));
  const active = [...nodes, ...all].filter((entity) => world.has(entity, Camera) && world.get(entity, Camera).active);
  return [...new Set([...levelEntities, ...active, ...nodes, ...all])].filter((entity) => world.has(entity, Camera));
}

/** The camera of this name or, with no name, the first. */
export function chooseCamera(world: World, cameras: readonly Entity[], file: string, name: string | undefined): Entity {
  if (cameras.length === 0) {
    throw new TransomError({ code: 'no-camera', message: `${file} has no camera.`, fix: 'Give an entity "Camera": {}.' });
  }
  if (name === undefined) return cameras[0];
  const named = new Map(cameras.filter((camera) => world.has(camera, Name)).map((camera) => [world.get(camera, Name).value, camera]));
  const camera = named.get(name);
  if (camera) return camera;
  const message = `${file} has no camera named ${quote(name)}.`;
  throw new TransomError({ code: 'unknown-camera', message, fix: adviseOnName(name, [...named.keys()]) });
}

function adviseOnName(name: string, known: readonly string[]): string {
  const likely = suggest(name, known);
  if (likely) return `Did you mean ${quote(likely)}?`;
  return known.length > 0 ? `Choose from ${quote(known)}.` : 'Give the camera a "name".';
}

/** Makes this the only camera that draws, over the whole picture. */
export function showOnly(world: World, camera: Entity): void {
  for (const other of world.query(Cameras)) world.set(other, Camera, { active: other === camera });
  world.set(camera, Camera, { viewport: [0, 0, 1, 1] });
}
