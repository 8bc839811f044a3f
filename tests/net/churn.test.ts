import {
  Aperture,
  ChildOf,
  InRoom,
  link,
  Material,
  Name,
  PortalLink,
  query,
  Room,
  roomOf,
  Transform,
  Traveler,
  teleport,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { LinkCondition, ServerOnly } from '../../components/net.ts';
import { interestOf } from '../../systems/net/server/interest.ts';
import { familyOf } from '../../systems/transform/hierarchy.ts';
import { avatarOf, corridor, nameOf, session, walker } from './fixture.ts';

const [Named, Rooms, Doors, Things] = [query(Name), query(Room), query(Aperture), query(Material, Name)];

function dice(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { next, pick: (list) => list[Math.floor(next() * list.length)] };
}

function portrait(world, entity) {
  const placing = world.has(entity, Transform) && world.get(entity, Transform).position.map((lane) => Math.round(lane * 100) + 0);
  const colour = world.has(entity, Material) && world.get(entity, Material).color;
  return [nameOf(world, entity), nameOf(world, roomOf(world, entity)), nameOf(world, world.target(entity, ChildOf)), placing, colour].join(
    ' ',
  );
}

const portraits = (world, entities) => entities.map((entity) => portrait(world, entity)).sort();

test.each([1, 2])(
  'whatever a game does, and whatever is lost on the way, a client and a restart end up with its world (seed %d)',
  async (seed) => {
    const { next, pick } = dice(seed);
    const denied = new Set();
    const game = ({ world }) => world.insertResource(LinkCondition, (_, __, { entry }) => !denied.has(entry));
    const server = await session([...corridor(9), walker()], { game });
    const { world } = server;
    const ann = await server.join('ann', { delay: () => Math.floor(next() * 8) });
    const any = (kind) => pick(world.query(kind).entities);
    const spot = () => [next() * 2 - 1, 1, next() * 6 - 3];
    let count = 0;
    const spawn = () =>
      world.spawn(Name({ value: `thing ${count++}` }), InRoom(any(Rooms)), Transform({ position: spot() }), Material, Traveler);
    const root = (thing) => !world.has(thing, ChildOf);
    const deeds = [
      spawn,
      spawn,
      (thing) => world.despawn(thing),
      (thing) => world.set(thing, Material, { color: pick(['#ff0000', '#00ff00', '#0000ff']) }),
      (thing) => root(thing) && teleport(world, thing, { room: any(Rooms), position: spot() }),
      (thing) => root(thing) && world.set(thing, Transform, { position: [0, 1, pick([-5, 5])] }),
      (thing, other) => familyOf(world, thing).includes(other) || world.add(thing, ChildOf(other)),
      (thing) => [world.remove(thing, ChildOf), world.add(thing, InRoom(any(Rooms)))],
      (thing) => (world.has(thing, ServerOnly) ? world.remove(thing, ServerOnly) : world.add(thing, ServerOnly)),
      (thing) => world.set(thing, Name, { value: `thing ${count++}` }),
      () => teleport(world, avatarOf(world, 'ann'), { room: any(Rooms), position: [0, 0, 0] }),
      () => ann.input[pick(['press', 'release'])](pick(['KeyW', 'KeyS'])),
      () => [[any(Doors), any(Doors)]].map(([from, to]) => from === to || link(world, from, to, { oneWay: next() < 0.3 })),
      () => next() < 0.3 && world.remove(any(Doors), PortalLink),
      () => [any(Doors)].map((door) => denied.delete(door) || (next() < 0.3 && denied.add(door))),
      () => Object.assign(ann, { loses: () => next() < 0.02 }),
      () => next() < 0.1 && world.despawn(pick(world.query(Rooms).entities.filter((room) => !/r[012]/.test(nameOf(world, room)))) ?? 0),
    ];
    for (let round = 0; round < 6; round++) {
      for (let deed = 0; deed < 60; deed++) {
        if (avatarOf(world, 'ann')) pick(deeds)(any(Things) ?? spawn(), any(Things));
        server.run(pick([0, 0, 1, 3]));
        if (deed % 20 === 0) await server.shared.flush();
      }
      ann.loses = () => false;
      ann.input.releaseAll();
      server.run(130);
      const { rooms } = interestOf(world, avatarOf(world, 'ann'), 2);
      const hidden = world.query(query(ServerOnly)).entities.flatMap((entity) => familyOf(world, entity));
      const due = world.query(Named).entities.filter((entity) => rooms.has(roomOf(world, entity)) && !hidden.includes(entity));
      expect(portraits(ann.world, ann.world.query(Named).entities)).toEqual(portraits(world, due));
    }
    await server.shared.flush();
    const again = (await session([], { kept: server.kept })).world;
    expect(portraits(again, again.query(Named).entities)).toEqual(portraits(world, world.query(Named).entities));
  },
);
