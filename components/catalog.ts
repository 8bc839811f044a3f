import type { ComponentType } from '../engine/ecs/component.ts';
import { Animator, Bone, Morph, Rig, Skin } from './animation.ts';
import { Listener, Sound } from './audio.ts';
import { Camera } from './camera.ts';
import { Carrier, Character, Footing, Holding, Steering, ThirdPerson } from './character.ts';
import { FirstPerson } from './first-person.ts';
import { DirectionalLight, PointLight, SpotLight } from './light.ts';
import { Material } from './material.ts';
import { HoldMemory, JointMemory, RoomMemory, TravelerMemory } from './memory.ts';
import { Mesh } from './mesh.ts';
import { Model } from './model.ts';
import { ParticleEmitter } from './particles.ts';
import { Collider, Force, Joint, RigidBody } from './physics.ts';
import { Aperture, PortalLink, Traveler } from './portal.ts';
import { Rim } from './rim.ts';
import { InRoom, Interior, Room, Sky } from './room.ts';
import { KeepResident } from './streaming.ts';
import { Text } from './text.ts';
import { ChildOf, Transform } from './transform.ts';
import { Hidden, InEveryRoom } from './visibility.ts';
import { ArrivalPoint, Arriving, Gateway, Occupants, Switch, Trigger, Wire } from './wiring.ts';

/** The engine's components that a level may name, in the order in which the manual lists them. */
export const LEVEL_COMPONENTS: readonly ComponentType[] = [
  Room,
  Sky,
  KeepResident,
  Interior,
  InRoom,
  ChildOf,
  Transform,
  Mesh,
  Material,
  Text,
  Model,
  Animator,
  Morph,
  ParticleEmitter,
  Sound,
  Listener,
  Hidden,
  InEveryRoom,
  Camera,
  FirstPerson,
  DirectionalLight,
  PointLight,
  SpotLight,
  Aperture,
  PortalLink,
  Rim,
  Traveler,
  Trigger,
  Switch,
  Wire,
  Gateway,
  ArrivalPoint,
  Collider,
  RigidBody,
  Force,
  Joint,
  Character,
  Steering,
  ThirdPerson,
  Carrier,
];

/** Those that only a save has reason to write. */
export const SAVE_COMPONENTS: readonly ComponentType[] = [
  Rig,
  Bone,
  Skin,
  Footing,
  Holding,
  HoldMemory,
  JointMemory,
  TravelerMemory,
  RoomMemory,
  Occupants,
  Arriving,
];
