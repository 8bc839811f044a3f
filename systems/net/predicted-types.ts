import { Footing, Holding } from '../../components/character.ts';
import { HoldMemory, TravelerMemory } from '../../components/memory.ts';
import { RigidBody } from '../../components/physics.ts';
import { Traveler } from '../../components/portal.ts';
import { InRoom } from '../../components/room.ts';
import { Transform } from '../../components/transform.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';

/** All that a step changes about an avatar, or the body that it holds, and so all that a correction must put back. */
export const PREDICTED_TYPES: readonly ComponentType[] = [
  Transform,
  InRoom,
  RigidBody,
  Traveler,
  Footing,
  Holding,
  TravelerMemory,
  HoldMemory,
];
