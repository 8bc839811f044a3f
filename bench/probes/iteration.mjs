// Races three ways to add each entity's velocity to its position, over the same layout of typed arrays.
import { deepEqual } from 'node:assert/strict';
// biome-ignore lint/style/noRestrictedImports: it is what the engine is measured against.
import * as bitecs from 'bitecs';
import { component, field, query, World } from 'transom-engine';
import { STEP } from '../engines/settings.mjs';
import { race } from '../timing.mjs';

const COUNT = Number(process.argv[2]);
const PASSES_A_TURN = 5;
const velocityOf = (i) => [i % 7, i % 5, i % 3];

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

function move(position, velocity, entity) {
  const at = entity * 3;
  position[at] += velocity[at] * STEP;
  position[at + 1] += velocity[at + 1] * STEP;
  position[at + 2] += velocity[at + 2] * STEP;
}

function inTransom(system) {
  const world = new World({ maxEntities: COUNT });
  for (let i = 0; i < COUNT; i++) world.spawn(Position, Velocity({ value: velocityOf(i) }));
  return { pass: () => world.run(system), position: world.columns(Position).value };
}

function inBitecs() {
  const [position, velocity] = [0, 1].map(() => new Float64Array((COUNT + 1) * 3));
  const game = { world: bitecs.createWorld(), position, velocity };
  for (let i = 0; i < COUNT; i++) {
    const entity = bitecs.addEntity(game.world);
    bitecs.addComponents(game.world, entity, [position, velocity]);
    velocity.set(velocityOf(i), entity * 3);
  }
  return { pass: () => byBitecs(game), position };
}

const ways = [inTransom(byList), inTransom(byIterator), inBitecs()];
const turnOf = ({ pass }) => ({
  frame() {
    for (let i = 0; i < PASSES_A_TURN; i++) pass();
  },
});
const [list, iterator, bare] = (await race(ways.map(turnOf))).map(({ cpu }) => cpu / PASSES_A_TURN);
for (const { position } of ways) deepEqual(position, ways[0].position, 'Each must have done the same work.');
console.log(JSON.stringify({ list, iterator, bare }));
