import {
  Animator,
  Camera,
  ChildOf,
  combine,
  DirectionalLight,
  InRoom,
  LightBudget,
  Material,
  PointLight,
  pitch,
  query,
  roomOf,
  SpotLight,
  Straddling,
  Transform,
  Traveler,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { box, SKY } from '../render/fixture.ts';
import { count, crop, differences, expectAlike, magentaIn } from '../render/pictures.ts';
import { BAY, laidOut, loop, MOVES, twins } from '../render/scenes.ts';
import { figure, LANTERN, SKIN } from './figure.ts';
import { FULL, PLAIN, PLAIN_ONCE } from './studio.ts';

const ASIDE = { position: [0.9, 1.3, 1.5], rotation: combine(yaw(0.55), pitch(-0.2)) };

test.each([
  { move: 'shrunk', setup: PLAIN },
  { move: 'moved 300 km', setup: PLAIN },
  { move: 'laid on its back', setup: FULL },
])('a lit figure plays beyond a portal as beyond a doorway, in a half that is $move', async ({ move, setup }) => {
  const { pictures } = await twins(setup, { move: MOVES[move], isLit: true }, ({ world, putFar }) => {
    const [spot] = putFar(Transform({ position: [0, 0, -1], rotation: yaw(1.2) }));
    world.set(figure(world, [ChildOf(spot), Transform], { time: 0, finish: { unlit: false } }).rig, Animator, { speed: 3 });
  });
  const [upright] = await pictures({ position: [0.1, 1, 0.8] });
  for (let frame = 0; frame < 2; frame++) {
    const [image, wanted] = await pictures(undefined, 0.25);
    expectAlike(image, wanted);
    expect(differences(image, upright)).toBeGreaterThan(80);
  }
});

/** A traveler with its lantern held out to one side. By default it stands just short of the gate, and its bow takes the lantern through. */
function bearer(world, room, position = [-0.1, 0, 0.45], options = { time: 0 }) {
  const parts = figure(world, [InRoom(room), Traveler, Transform({ position })], options);
  world.add(parts.lantern, Transform({ position: [0.5, 0, 0.2], scale: [1.3, 1.3, 1.3] }), PointLight({ intensity: 2, range: 6 }));
  return parts;
}

test.each([
  { move: 'turned', setup: FULL },
  { move: 'turned', setup: PLAIN },
  { move: 'shrunk', setup: PLAIN },
])('a figure bows through a portal with its lantern in one piece: $move, $setup.name', async ({ move, setup }) => {
  const { cut, twin, pictures } = await twins(setup, { move: MOVES[move] });
  const [empty] = await pictures(ASIDE);
  const rigs = [cut, twin].map(({ world, near }) => bearer(world, near).rig);
  for (const time of [0, 0.4, 0.7, 1, 0]) {
    for (const [i, { world }] of [cut, twin].entries()) world.set(rigs[i], Animator, { time });
    const [image, wanted] = await pictures(ASIDE, 1 / 60);
    expectAlike(image, wanted, `at ${time}`);
    expect(magentaIn(image)).toBeLessThanOrEqual(magentaIn(empty));
    expect(count(image, LANTERN)).toBeGreaterThan(20);
    expect(count(image, SKIN)).toBeGreaterThan(150);
    expect(cut.world.has(rigs[0], Straddling), `at ${time}`).toBe(time > 0);
  }
});

/** Leaves the gatehouse to be lit by the lantern alone, with shadows. */
function lanternLit({ world, near }) {
  for (const type of [DirectionalLight, PointLight, SpotLight]) for (const lamp of world.query(query(type))) world.despawn(lamp);
  world.configure(LightBudget, { shadowSize: 256 });
  const parts = bearer(world, near, undefined, { time: 0, finish: { unlit: false } });
  world.set(parts.lantern, PointLight, { shadows: true, intensity: 4 });
  world.set(parts.lantern, Material, { castsShadows: false });
  return parts;
}

// With one sample: with four, SwiftShader shows the faces at which the twin's two half walls meet, and the lantern lights them.
test.each([FULL, PLAIN_ONCE])('its lantern lights both sides, and casts its shadow, as through a doorway: $name', async (setup) => {
  const { cut, twin, pictures } = await twins(setup, { isLit: true });
  const bearers = [cut, twin].map(lanternLit);
  for (const time of [0, 0.3, 0.5, 1]) {
    for (const [i, { world }] of [cut, twin].entries()) world.set(bearers[i].rig, Animator, { time });
    const [image, wanted] = await pictures({ position: [0.6, 1.6, 2], rotation: combine(yaw(0.3), pitch(-0.4)) }, 1 / 60);
    expectAlike(image, wanted, `at ${time}`);
  }
  // By now the lantern is beyond the gate, and the bottom of the picture is the floor on this side of it.
  const lit = await cut.picture();
  const floorOf = (image) => crop(image, 0, 48, 96, 16);
  cut.world.set(bearers[0].body, Material, { castsShadows: false });
  const unshadowed = await cut.picture();
  expect(differences(floorOf(lit), floorOf(unshadowed))).toBeGreaterThan(50);
  cut.world.remove(bearers[0].lantern, PointLight);
  expect(differences(floorOf(lit), floorOf(await cut.picture()))).toBeGreaterThan(200);
});

test('it walks through while it plays, and every frame is the twin', async () => {
  const { cut, twin, pictures } = await twins(PLAIN, { move: MOVES['left where it is'] });
  const rigs = [cut, twin].map(({ world, near }) => bearer(world, near).rig);
  for (const z of [0.45, 0.1, 0.01, -0.01, -0.1, -0.6]) {
    for (const [i, { world }] of [cut, twin].entries()) {
      world.set(rigs[i], Transform, { position: [-0.1, 0, z] });
      world.set(rigs[i], Animator, { speed: 6 });
    }
    const [image, wanted] = await pictures(ASIDE, 1 / 60);
    expectAlike(image, wanted, `at ${z}`);
    expect(count(image, SKIN)).toBeGreaterThan(100);
    expect(roomOf(cut.world, rigs[0])).toBe(z > 0 ? cut.near : cut.far);
  }
});

test.each([FULL, PLAIN])('stopped halfway round a loop, it sees itself and its lantern once in each bay: $name', async (setup) => {
  const depth = 3;
  const [looped, twin] = [await loop(setup, depth), await laidOut(setup, depth)];
  const stand = ({ world, hall }, bay) => bearer(world, hall, [-0.3, -1.2, -0.35 - bay * BAY], { time: 0.7 }).rig;
  const eye = [Camera({ toneMapping: 'none' }), Transform({ position: [1.3, 1.5, 0.6], rotation: combine(yaw(0.4), pitch(-0.2)) })];
  const rig = stand(looped, 0);
  looped.world.spawn(ChildOf(rig), eye);
  // The figure of the bay behind reaches into the first.
  const copies = Array.from({ length: depth + 2 }, (_, i) => stand(twin, i - 1));
  twin.world.spawn(ChildOf(copies[1]), eye);
  // The last aperture is refused a view, and hides what reaches through it.
  twin.put(box([0, 0, -(depth + 0.5) * BAY], [3, 2.8, 0], SKY));
  const image = await looped.picture();
  expect(looped.world.has(rig, Straddling)).toBe(true);
  expectAlike(image, await twin.picture());
  expect(count(image, LANTERN)).toBeGreaterThan(40);
});
