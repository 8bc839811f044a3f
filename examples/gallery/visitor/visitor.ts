import {
  Animator,
  Camera,
  Carrier,
  Character,
  ChildOf,
  component,
  type Entity,
  FirstPerson,
  field,
  Holding,
  Name,
  query,
  RigidBody,
  roomOf,
  Similarity,
  Steering,
  Transform,
  Traveler,
  teleport,
  type World,
} from 'transom-engine';
import { Performer } from '../kit/attention.ts';
import { PartOfExhibit, Start } from '../kit/exhibit.ts';
import { figure, STRIDE } from '../kit/figure.ts';
import { Site } from '../kit/site.ts';

/** The player. The `figure` is the body that casts their shadow, and that they see through portals. */
export const Visitor = component('gallery:Visitor', { figure: field.entity() });

const Visitors = query(Visitor);
const Starts = query(Start);
const GRAVITY = 9.81;

export function spawnVisitor(world: World): Entity {
  const camera = Camera({ exposure: 1.12, bloom: 0.3, ambientOcclusion: 1, occlusionRadius: 0.7 });
  const visitor = world.spawn(Name({ value: 'visitor' }), FirstPerson({ eyeHeight: 1.65 }), Character, Carrier, camera);
  // The eye is just in front of the face.
  const body = figure(new Site(world, visitor).at([0, 0, 0.2]), '#f4b23e', 'Stand');
  world.remove(body, Performer);
  world.add(visitor, Visitor({ figure: body }));
  return visitor;
}

export function visitorOf(world: World): Entity {
  return world.query(Visitors).entities[0];
}

/** The number of the exhibit that an entity is in. */
export function exhibitOf(world: World, entity: Entity): number {
  return world.get(roomOf(world, entity) as Entity, PartOfExhibit).number;
}

/** Of an entity with no parent. */
export function poseOf(world: World, entity: Entity): Similarity {
  const { position, rotation, scale } = world.get(entity, Transform);
  const pose = new Similarity();
  pose.position.set(position);
  pose.rotation.set(rotation);
  pose.scale = scale[0];
  return pose;
}

/** Puts the visitor at the start of an exhibit: at rest, full size, empty-handed, and falling towards their feet. */
export function goTo(world: World, number: number): void {
  const visitor = visitorOf(world);
  const start = world.query(Starts).entities.find((marker) => world.get(marker, Start).number === number) as Entity;
  teleport(world, visitor, { room: world.target(start, ChildOf), ...world.get(start, Transform) });
  world.set(visitor, Traveler, { scale: 1, gravity: poseOf(world, start).direction([0, -GRAVITY, 0]) });
  world.set(visitor, RigidBody, { velocity: [0, 0, 0] });
  world.set(visitor, FirstPerson, { pitch: 0 });
  world.remove(visitor, Holding);
}

export function animateVisitor(world: World): void {
  for (const visitor of world.query(Visitors)) {
    const body = world.get(visitor, Visitor).figure as Entity;
    const [right, , back] = world.get(visitor, Steering).velocity;
    const pace = Math.sqrt(Math.hypot(right, back) / STRIDE);
    world.set(body, Animator, pace > 0 ? { clip: 'Walk', speed: back > 0 ? -pace : pace } : { clip: 'Stand', speed: 1 });
  }
}
