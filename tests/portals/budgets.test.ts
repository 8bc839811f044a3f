import { Aperture, PortalLink, Stats, Transform, unlink, ViewBudget, whyNoView, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { codeOf } from '../ecs/refusal.ts';
import { ABOUT_FACE, corridor, cutHall, near, scene } from './fixture.ts';

const UNLIMITED = { maxDepth: 250, maxViews: 10_000, minShare: 0 };

/** From the middle of a 4 m corridor, the 2 m aperture at each depth is 4 m further off. */
const distanceAt = (depth) => 4 * depth - 2;
const shareAt = (depth) => ((2 * 360) / distanceAt(depth)) ** 2 / (1280 * 720);

async function downTheCorridor(budget, outline = {}) {
  const loop = await corridor(4, outline);
  loop.camera({}, { fovY: Math.PI / 2 });
  loop.world.configure(ViewBudget, { ...UNLIMITED, ...budget });
  const { views } = loop.look();
  return { ...loop, views, last: views.at(-1), stats: loop.world.resource(Stats) };
}

describe('an endless corridor ends', () => {
  test.each([0, 1, 7, 250])('at a depth of %d, in a flat aperture', async (maxDepth) => {
    const { last, stats } = await downTheCorridor({ maxDepth });
    expect(stats).toMatchObject({ views: maxDepth + 1, depth: maxDepth, flatApertures: 1 });
    expect(last.eye.position[2]).toBeCloseTo(4 * maxDepth, 9);
    expect(last.children).toMatchObject([{ refusal: 'too-deep', fade: 1, children: [] }]);
    expect(last.children[0].share / shareAt(maxDepth + 1)).toBeCloseTo(1, 6);
  });

  test('at a depth of 250 when its apertures are ellipses', async () => {
    expect((await downTheCorridor({}, { shape: 'ellipse' })).stats).toMatchObject({ depth: 250, flatApertures: 1 });
  });

  test.each([1, 5])("after %d views, counting the camera's own", async (maxViews) => {
    const { last, stats } = await downTheCorridor({ maxViews });
    expect([stats.views, last.children[0].refusal]).toEqual([maxViews, 'over-budget']);
  });

  test('at the first aperture under the least share', async () => {
    const { last } = await downTheCorridor({ minShare: shareAt(9) * 0.999 });
    expect([last.depth, last.children[0].refusal]).toEqual([9, 'too-small']);
  });

  test('at the view distance, after a fade', async () => {
    const { views, last } = await downTheCorridor({ maxDistance: 20, fadeDistance: 8 });
    expect(views.slice(1).map(({ distance }) => distance)).toEqual(near([2, 6, 10, 14, 18]));
    expect(views.map(({ fade }) => fade)).toEqual(near([0, 0, 0, 0, 0.25, 0.75]));
    expect(last.children).toMatchObject([{ refusal: 'too-far', fade: 1 }]);
  });

  test('with no fade if that is 0, and with one that starts at the eye if it is longer than the distance', async () => {
    const fades = async (fadeDistance) => (await downTheCorridor({ maxDistance: 8, fadeDistance })).views.map(({ fade }) => fade);
    expect([await fades(0), await fades(100)]).toEqual([[0, 0, 0], near([0, 0.25, 0.75])]);
  });

  test('before its scale leaves the range of a 32-bit float, when each lap is a tenth the size', async () => {
    const { world, portal, camera, look } = await scene();
    portal({ position: [0, 0, -2] }, { position: [0, 0, 2], rotation: ABOUT_FACE, scale: 0.1 });
    camera();
    world.configure(ViewBudget, UNLIMITED);
    const last = look().views.at(-1);
    expect(last.children).toMatchObject([{ refusal: 'too-deep' }]);
    expect(Math.fround(last.eye.scale ** -2)).toBeLessThan(Infinity);
  });
});

test('a depth that the stencil cannot count is refused', async () => {
  const { world } = await scene();
  expect(codeOf(() => world.configure(ViewBudget, { maxDepth: 251 }))).toBe('invalid-value');
});

test("cameras share the budget, and no camera's own view is refused", async () => {
  const { world, camera, look } = await corridor();
  const cameras = [0, -1, 1].map((z) => camera({ position: [0, 0, z] }));
  const viewers = (maxViews) => {
    world.configure(ViewBudget, { maxViews });
    return look().views.map((view) => view.camera);
  };
  expect([viewers(1), viewers(4)]).toEqual([cameras, [...cameras, cameras[1]]]);
});

describe('of six apertures that see each other, with a hundred out of sight and a budget of 8', () => {
  const pathOf = (view) => (view.parent ? `${pathOf(view.parent)}/${view.aperture}` : '');
  const grantedIn = ({ views }) => views.map(pathOf).sort();

  async function gallery(hidden) {
    const stage = await scene();
    for (const x of [-2.5, 0, 2.5]) stage.portal({ position: [x, 0, -3] }, { position: [x, 0, 3], rotation: ABOUT_FACE });
    const cellar = stage.room();
    for (let i = 0; i < hidden / 2; i++) stage.portal({ position: [i, 50, 0] }, { room: cellar, position: [i, 0, -3] });
    stage.world.configure(ViewBudget, { maxViews: 8 });
    return { ...stage, viewer: stage.camera() };
  }

  test('the largest win, and the hidden ones change nothing', async () => {
    const [crowded, bare] = [await gallery(100), await gallery(0)];
    for (const { world, viewer } of [crowded, bare]) world.set(viewer, Transform, { position: [0.4, 0.1, 1] });
    const tree = crowded.look();
    const refused = tree.views.flatMap(({ children }) => children).filter(({ refusal }) => refusal);
    expect(tree.views).toHaveLength(8);
    expect(Math.max(...refused.map(({ share }) => share))).toBeLessThanOrEqual(Math.min(...tree.views.map(({ share }) => share)));
    expect(grantedIn(tree)).toEqual(grantedIn(bare.look()));
    expect(crowded.world.resource(Stats)).toEqual(bare.world.resource(Stats));
    expect(crowded.world.resource(Stats).flatApertures).toBe(refused.length);
  });

  test.each([7, 8, 9])('the same %d win while the eye trembles about the line of symmetry', async (maxViews) => {
    const { world, viewer, look } = await gallery(100);
    world.configure(ViewBudget, { maxViews });
    const plans = Array.from({ length: 40 }, (_, frame) => {
      world.set(viewer, Transform, { position: [0.01 * Math.sin(2 * frame + 1), 0, 1] });
      return grantedIn(look()).join();
    });
    expect(new Set(plans).size).toBe(1);
  });
});

describe('a view that has been granted', () => {
  test('gives way only to one that is a quarter larger', async () => {
    const { world, portal, room, camera, look } = await scene();
    const [[holder], [rival]] = [1, 0.9].map((scale, i) => portal({ position: [4 * i - 2, 0, -9], scale }, { room: room() }));
    camera();
    world.configure(ViewBudget, { maxViews: 2 });
    const winners = [0.9, 1.24, 1.26, 0.81, 0.79].map((area) => {
      world.set(rival, Transform, { scale: Array(3).fill(Math.sqrt(area)) });
      return look().views[1].aperture;
    });
    expect(winners).toEqual([holder, holder, rival, rival, holder]);
  });

  test('is kept a little below the least share', async () => {
    const { world, look } = await downTheCorridor({ minShare: shareAt(3) * 0.99 });
    const depths = [1.24, 1.26, 1.01, 0.99].map((factor) => {
      world.configure(ViewBudget, { minShare: shareAt(3) * factor });
      return look().views.at(-1).depth;
    });
    expect(depths).toEqual([3, 2, 2, 3]);
  });
});

describe('whyNoView', () => {
  const budget = (values) => (hall) => hall.world.configure(ViewBudget, values);

  test.each([
    [null, () => {}],
    ['unlinked', ({ world, entry }) => unlink(world, entry)],
    ['unlinked', ({ world, entry }) => world.set(entry, PortalLink, { to: null })],
    ['closed', ({ world, exit }) => world.set(exit, Aperture, { open: false })],
    ['mismatched', ({ world, exit }) => world.set(exit, Aperture, { shape: 'ellipse' })],
    ['distorted', ({ world, entry }) => world.set(entry, Transform, { scale: [1, 2, 1] })],
    ['distorted', ({ world, exit }) => world.set(exit, Transform, { scale: [-1, -1, -1] })],
    ['room-unseen', ({ world, viewer }) => world.despawn(viewer)],
    ['facing-away', ({ world, entry }) => world.set(entry, Transform, { rotation: ABOUT_FACE })],
    ['out-of-sight', ({ world, viewer }) => world.set(viewer, Transform, { rotation: yaw(2) })],
    ['too-deep', budget({ maxDepth: 0 })],
    ['too-far', budget({ maxDistance: 4 })],
    ['too-small', budget({ minShare: 0.5 })],
    ['over-budget', budget({ maxViews: 1 })],
  ])('says %s', async (reason, change) => {
    const hall = await cutHall();
    const viewer = hall.camera({ room: hall.home, position: [0, 0, 5] });
    hall.look();
    change({ ...hall, viewer });
    const { views } = hall.look();
    expect(whyNoView(hall.world, hall.entry)).toBe(reason);
    expect(views.some(({ aperture }) => aperture === hall.entry)).toBe(reason === null);
  });

  test('has no complaint if any view of the aperture was granted', async () => {
    const { world, ahead, behind } = await downTheCorridor({ maxDepth: 3 });
    expect([whyNoView(world, ahead), whyNoView(world, behind)]).toEqual([null, 'out-of-sight']);
  });

  test('answers before the first frame, and refuses what is not an aperture', async () => {
    const { world, home, entry } = await cutHall();
    expect([whyNoView(world, entry), codeOf(() => whyNoView(world, home))]).toEqual(['room-unseen', 'missing-component']);
  });
});
