// Races four ways to add each entity's velocity to its position, over the very same typed arrays, so that the cache favours none.
import { deepEqual } from 'node:assert/strict';
import { setFlagsFromString } from 'node:v8';
// biome-ignore lint/style/noRestrictedImports: it is what the engine is measured against.
import * as bitecs from 'bitecs';
import { component, field, query, World } from 'transom-engine';
import { STEP } from '../engines/settings.mjs';

// Code that is swapped in under a running loop is a third slower, and it is luck which of the loops would be left with it.
setFlagsFromString('--no-use-osr');

const COUNT = Number(process.argv[2]);
/** A count and not a time, or a busy machine would end the race before the optimiser had finished. */
const ROUNDS = 300;

const Position = component('bench:Position', { value: field.vec3() });
const Velocity = component('bench:Velocity', { value: field.vec3() });
const Movers = query(Position, Velocity);

function byList(world) {
  const position = world.columns(Position).value;
  const velocity = world.columns(Velocity).value;
  const { entities } = world.query(Movers);
  for (let i = 0; i < entities.length; i++) move(position, velocity, entities[i]);
}

function byIterator(world) {
  const position = world.columns(Position).value;
  const velocity = world.columns(Velocity).value;
  for (const entity of world.query(Movers)) move(position, velocity, entity);
}

function byBitecs({ world, position, velocity }) {
  const entities = bitecs.query(world, [position, velocity]);
  for (let i = 0; i < entities.length; i++) move(position, velocity, entities[i]);
}

function byBitecsIterator({ world, position, velocity }) {
  for (const entity of bitecs.query(world, [position, velocity])) move(position, velocity, entity);
}

function move(position, velocity, entity) {
  const at = entity * 3;
  position[at] += velocity[at] * STEP;
  position[at + 1] += velocity[at + 1] * STEP;
  position[at + 2] += velocity[at + 2] * STEP;
}

const world = new World({ maxEntities: COUNT });
const [position, velocity] = [Position, Velocity].map((type) => world.columns(type).value);
const bare = { world: bitecs.createWorld(), position, velocity };
for (let i = 0; i < COUNT; i++) {
  world.spawn(Position, Velocity({ value: [i % 7, i % 5, i % 3] }));
  bitecs.addComponents(bare.world, bitecs.addEntity(bare.world), [position, velocity]);
}
deepEqual([...world.query(Movers)], [...bitecs.query(bare.world, [position, velocity])], 'Each must visit the same entities.');

const ways = [() => world.run(byList), () => world.run(byIterator), () => byBitecs(bare), () => byBitecsIterator(bare)];
const fastest = ways.map(() => Infinity);
for (let round = 0; round < ROUNDS; round++) {
  for (let turn = 0; turn < ways.length; turn++) {
    const way = (round + turn) % ways.length;
    const start = performance.now();
    ways[way]();
    fastest[way] = Math.min(fastest[way], performance.now() - start);
  }
}
console.log(JSON.stringify(fastest));
