import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { Transform } from '../../components/transform.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { roomOf } from '../transform/hierarchy.ts';

const Bodies = query(RigidBody);
const Travelers = query(Traveler);

/** FNV-1a's, for 64 bits. */
const FNV = { basis: 0xcbf29ce484222325n, prime: 0x100000001b3n };

/** Sixteen hex digits that depend on every bit of the room, pose, scale and velocities of each body and traveler. */
export function stateHash(world: World): string {
  const entities = [...new Set([...world.query(Bodies), ...world.query(Travelers)])].sort((a, b) => a - b);
  const numbers = entities.flatMap((entity) => {
    const { position, rotation, scale } = world.get(entity, Transform);
    const { velocity, angularVelocity } = world.has(entity, RigidBody) ? world.get(entity, RigidBody) : RigidBody.defaults;
    return [entity, roomOf(world, entity) ?? 0, ...position, ...rotation, ...scale, ...velocity, ...angularVelocity];
  });
  const bytes = new Uint8Array(Float64Array.from(numbers).buffer);
  const hash = bytes.reduce((sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * FNV.prime), FNV.basis);
  return hash.toString(16).padStart(16, '0');
}
