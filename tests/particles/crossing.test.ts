import {
  Aperture,
  ChildOf,
  FixedUpdate,
  Hidden,
  InEveryRoom,
  Mesh,
  ParticleEmitter,
  pitch,
  Room,
  Transform,
  teleport,
  yaw,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { ABOUT_FACE, ASKEW, corridor, cutHall, near, scene } from '../portals/fixture.ts';
import { expectSame, ONE, STEP, twinHalls, watched, withParticles } from './fixture.ts';

const FORWARD = pitch(-Math.PI / 2);
const SPRAY = {
  rate: 90,
  lifetime: [0.5, 1.5],
  shape: 'box',
  shapeSize: [0.3, 0.3, 0.3],
  speed: [1, 4],
  spread: 1,
  gravity: 0.6,
  drag: 0.4,
};
const POSES = { askew: ASKEW, shrunk: { ...ASKEW, scale: 0.05 }, '300 km off': { position: [2e5, -1e5, 2e5], rotation: yaw(1) } };

/** The far room's gravity is turned with it, as it must be for the two to be one place. */
async function uprightHalls(pose, options?) {
  const halls = await twinHalls(pose, options);
  halls.cut.world.set(halls.cut.far, Room, { gravity: vec3d.transformQuat([0, -9.81, 0], pose.rotation) });
  return halls;
}

describe('the twin law', () => {
  test.each(Object.keys(POSES))('a spray into a half that is %s flies as its twin', async (name) => {
    const { cut, twin, compare } = await uprightHalls(POSES[name]);
    cut.emitter(SPRAY, { room: cut.home, position: [0, 0, 1], rotation: FORWARD });
    twin.emitter(SPRAY, { position: [0, 0, 1], rotation: FORWARD });
    for (const hall of [cut, twin]) hall.run(2);
    expect(compare()).toBeGreaterThan(20);
  });

  test('a link that carries gravity keeps the old pull, in pre-warming too', async () => {
    const { cut, twin, compare } = await twinHalls(ASKEW, { gravity: 'carry' });
    cut.emitter({ ...SPRAY, prewarm: 2 }, { room: cut.home, position: [0, 0, 1], rotation: FORWARD });
    twin.emitter({ ...SPRAY, prewarm: 2 }, { position: [0, 0, 1], rotation: FORWARD });
    for (const hall of [cut, twin]) hall.app.update(0);
    expect(compare()).toBeGreaterThan(20);
  });

  test('an emitter in the turned and scaled half, whose shape overlaps the plane, is its twin', async () => {
    const { cut, twin, compare } = await uprightHalls(ASKEW);
    const pose = { position: [0.2, 0.1, -0.05], rotation: pitch(1) };
    cut.emitter(SPRAY, pose, ChildOf(cut.place({ ...ASKEW, room: cut.far })));
    twin.emitter(SPRAY, pose);
    for (const hall of [cut, twin]) hall.run(1);
    expect(compare()).toBeLessThan(twin.particles().length - 20);
  });

  const WALKS = [
    { name: 'a mesh', body: [Mesh({ size: [0.4, 0.4, 2] })], reach: 0.8 },
    { name: 'no mesh', body: [], reach: 0.8 },
    { name: 'a mesh, trailing through a one-way link', body: [Mesh({ size: [0.4, 0.4, 2] })], reach: -0.8, options: { oneWay: true } },
    { name: 'carried gravity', body: [Mesh({ size: [0.4, 0.4, 2] })], reach: 0.8, options: { gravity: 'carry' } },
  ];

  test.each(WALKS)('a torch on a traveler with $name leaves the trail of its twin in every frame', async ({ body, reach, options }) => {
    const { cut, twin, compare } = await (options?.gravity ? twinHalls : uprightHalls)(ASKEW, options);
    const flame = { rate: 400, lifetime: [0.1, 0.1], speed: [0.5, 1], spread: 0, gravity: 1, inheritVelocity: 0.3 };
    for (const hall of [cut, twin]) {
      const bearer = hall.traveler({ room: hall.home, position: [0, 0, 1.51317] }, body);
      hall.emitter(flame, { position: [0.1, 0, -reach] }, ChildOf(bearer));
      hall.app.addSystems(FixedUpdate, () => hall.advance(bearer, [0, 0, -0.07]));
    }
    for (let frame = 0; frame < 100; frame++) {
      for (const hall of [cut, twin]) hall.app.update(1 / 144);
      compare();
    }
    expect(compare()).toBe(twin.particles().length);
  });
});

describe('which apertures pass', () => {
  async function shoot(pose, options = {}, outline = {}, ...rest) {
    const hall = await withParticles(await cutHall(ASKEW, options, outline));
    hall.camera({ room: hall.home });
    hall.emitter(ONE, { room: hall.home, rotation: FORWARD, ...pose }, rest);
    hall.run(2);
    return hall.particles()[0].room === hall.far;
  }

  test('only what enters the front, inside the outline', async () => {
    expect(await shoot({ position: [0.999, 0, 1] })).toBe(true);
    expect(await shoot({ position: [1.001, 0, 1] })).toBe(false);
    expect(await shoot({ position: [0.9, 0.9, 1] }, {}, { shape: 'ellipse' })).toBe(false);
    expect(await shoot({ position: [0, 0, -1], rotation: pitch(Math.PI / 2) })).toBe(false);
  });

  test('not a window, not a closed one, and none for an emitter in every room', async () => {
    expect(await shoot({ position: [0, 0, 1] }, { viewOnly: true })).toBe(false);
    expect(await shoot({ position: [0, 0, 1] }, {}, { open: false })).toBe(false);
    expect(await shoot({ position: [0, 0, 1] }, {}, {}, InEveryRoom)).toBe(false);
  });

  test('a fast one goes round a loop many times in a frame', async () => {
    const loop = await withParticles(await corridor(4));
    loop.camera();
    loop.emitter({ ...ONE, speed: [1001, 1001] }, { rotation: FORWARD });
    loop.run(1);
    expect(loop.particles()).toMatchObject([{ position: near([0, 0, -1], 5) }]);
  });

  test('an aperture back to back with the exit is not entered', async () => {
    const hall = await withParticles(await cutHall(ASKEW));
    hall.portal({ ...ASKEW, room: hall.far }, { room: hall.room() });
    hall.camera({ room: hall.home });
    hall.emitter({ ...ONE, bursts: [{ count: 50 }], spread: 0.3 }, { room: hall.home, position: [0, 0, 1], rotation: FORWARD });
    hall.run(2);
    expect(new Set(hall.particles().map(({ room }) => room))).toEqual(new Set([hall.far]));
  });

  test('one that would pass over a thousand in a frame is dropped', async () => {
    const hall = await watched();
    hall.portal({ position: [0, 0, -1] }, { position: [0, 0, -0.999], rotation: ABOUT_FACE });
    hall.emitter({ ...ONE, speed: [100, 100] }, { rotation: FORWARD });
    hall.run(1);
    expect(hall.particles()).toEqual([]);
  });

  test('a moving entry scoops up one that hangs still, and a moving exit adds its own velocity', async () => {
    const hall = await withParticles(await cutHall());
    hall.camera({ room: hall.home, position: [0, 0, 9] });
    hall.emitter({ ...ONE, speed: [0, 0] }, { room: hall.home, position: [0, 0, 1] });
    hall.app.update(0);
    for (let frame = 1; frame <= 60; frame++) {
      hall.world.set(hall.entry, Transform, { position: [0, 0, 1.9 * frame * STEP] });
      hall.world.set(hall.exit, Transform, { position: [0, 0, -5 * frame * STEP] });
      hall.app.update();
    }
    expect(hall.particles()).toMatchObject([{ room: hall.far, position: near([0, 0, -5.9], 6), velocity: near([0, 0, -6.9], 6) }]);
  });
});

describe('out of sight', () => {
  /** Rooms in a row, each a metre long, with a spray in the first that is aimed down the row. */
  async function row(count, spray = {}) {
    const hall = await withParticles(await scene());
    const rooms = Array.from({ length: count }, () => hall.room());
    const portals = rooms.slice(1).map((room, i) => hall.portal({ room: rooms[i], position: [0, 0, -1] }, { room, rotation: ABOUT_FACE }));
    const emitter = hall.emitter(
      { ...SPRAY, gravity: 0, spread: 0.1, ...spray },
      { room: rooms[0], position: [0, 0, -0.5], rotation: FORWARD },
    );
    const camera = hall.camera({ room: hall.room() });
    /** From where no aperture is in sight. */
    const visit = (room) => teleport(hall.world, camera, { room, position: [50, 0, 0], rotation: yaw(-Math.PI / 2) });
    return { ...hall, rooms, portals, source: emitter, visit };
  }

  test('an emitter sleeps, and wakes to the particles that it would have had', async () => {
    const [slept, watchedAll] = [await row(3), await row(3)];
    watchedAll.visit(watchedAll.rooms[0]);
    for (const seconds of [0.5, 0.3, 5]) {
      slept.visit(slept.room());
      slept.run(seconds);
      if (seconds === 5) expect(slept.swarms).toMatchObject({ count: 0, all: [{ isAwake: false }] });
      slept.visit(slept.rooms[0]);
      slept.run(STEP);
      watchedAll.run(seconds + STEP);
      expect(slept.particles().length).toBeGreaterThan(30);
      expectSame(slept.particles(), watchedAll.particles());
    }
  });

  test('it is awake for any room that its particles can get to, however many portals away', async () => {
    const hall = await row(6);
    hall.visit(hall.rooms[3]);
    hall.run(2);
    expect(hall.particles().some(({ room }) => room === hall.rooms[3])).toBe(true);
  });

  test('it sleeps while an aperture is beyond their reach, and wakes when it is moved near', async () => {
    const hall = await row(2);
    const [[entry]] = hall.portals;
    hall.world.set(entry, Transform, { position: [0, 0, -30] });
    hall.visit(hall.rooms[1]);
    hall.run(1);
    expect(hall.swarms.all).toMatchObject([{ isAwake: false }]);
    hall.moveTo(entry, [0, 0, -1]);
    hall.run(1);
    expect(hall.particles().some(({ room }) => room === hall.rooms[1])).toBe(true);
  });

  test('a door that opens on a sleeping emitter lets nothing through from before', async () => {
    const hall = await row(2, { speed: [1, 1], drag: 0 });
    const [[entry]] = hall.portals;
    hall.world.set(entry, Aperture, { open: false });
    hall.visit(hall.rooms[1]);
    hall.run(3);
    hall.world.set(entry, Aperture, { open: true });
    hall.run(0.1);
    const depths = hall.particles().flatMap(({ room, position }) => (room === hall.rooms[1] ? [-position[2]] : []));
    expect(depths.length).toBeGreaterThan(2);
    expect(Math.max(...depths)).toBeLessThanOrEqual(0.1);
  });

  test('an edit or a move while it sleeps does not rewrite its past', async () => {
    const halls = [await row(2), await row(2)];
    halls[1].visit(halls[1].rooms[0]);
    for (const hall of halls) {
      hall.run(2);
      hall.world.set(hall.source, ParticleEmitter, { speed: [0.1, 0.2] });
      hall.world.add(hall.source, Hidden);
      hall.run(0.2);
      hall.moveTo(hall.source, [0.4, 0, -0.5]);
      hall.run(0.2);
      hall.world.remove(hall.source, Hidden);
      hall.visit(hall.rooms[0]);
      hall.run(STEP);
    }
    expect(halls[0].particles().length).toBeGreaterThan(50);
    expectSame(halls[0].particles(), halls[1].particles());
  });
});
