import { Camera } from '../../../components/camera.ts';
import { Character } from '../../../components/character.ts';
import { RigidBody } from '../../../components/physics.ts';
import { Transform } from '../../../components/transform.ts';
import { Wire } from '../../../components/wiring.ts';
import { Timing } from '../../../engine/app/time.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { roomOf } from '../../transform/hierarchy.ts';
import { teleport } from '../../transform/teleport.ts';

/** Metres. */
const ALOFT = 1000;

const Cameras = query(Camera);
const Characters = query(Character);
const Wires = query(Wire);

export function activeCameras(world: World): Entity[] {
  return [...world.query(Cameras)].filter((camera) => world.get(camera, Camera).active).sort((a, b) => a - b);
}

/** Sets time going, and stands down the game's cameras, so that steps draw nothing, its characters and its wires. Returns the undoing. */
export function clearStage(world: World): () => void {
  const { speed } = world.resource(Timing);
  world.configure(Timing, { speed: 1 });
  const undoings = [
    ...activeCameras(world).map((camera) => blind(world, camera)),
    ...[...world.query(Characters)].map((one) => bench(world, one)),
    ...[...world.query(Wires)].map((wire) => cut(world, wire)),
  ];
  return () => {
    for (const undo of undoings) undo();
    world.configure(Timing, { speed });
  };
}

function blind(world: World, camera: Entity): () => void {
  const handle = world.handle(camera);
  world.set(camera, Camera, { active: false });
  return () => {
    if (handle.entity && world.has(camera, Camera)) world.set(camera, Camera, { active: true });
  };
}

/** A runner that set a trigger off would shut or relink the door that it is trying. */
function cut(world: World, wire: Entity): () => void {
  const handle = world.handle(wire);
  const { enabled } = world.get(wire, Wire);
  world.set(wire, Wire, { enabled: false });
  return () => {
    if (handle.entity && world.has(wire, Wire)) world.set(wire, Wire, { enabled });
  };
}

/** A character that stood in a doorway would hold its ground. It stays in its room, which the game may count on. */
function bench(world: World, character: Entity): () => void {
  const handle = world.handle(character);
  const [room, pose, body] = [roomOf(world, character), world.get(character, Transform), world.get(character, RigidBody)];
  const [x, y, z] = pose.position;
  teleport(world, character, { position: [x, y + ALOFT, z] });
  world.set(character, RigidBody, { velocity: [0, 0, 0], gravityScale: 0 });
  return () => {
    if (!handle.entity) return;
    teleport(world, character, { ...pose, room });
    world.set(character, RigidBody, body);
  };
}
