import { App, governorPlugin, QUALITY_TIERS, qualityOf, setQuality, ViewBudget } from 'transom-engine';
import { expect, test } from 'vitest';
import { whileLoading } from '../../systems/assets/until-loaded.ts';

const REFRESH = 1000 / 60;

/** A machine on which a frame takes `cost(quality)` milliseconds, and is then shown at the display's next refresh. */
async function governed() {
  let clock = 0;
  const app = await new App({ maxEntities: 8 }).addPlugins(governorPlugin({ now: () => clock }));
  /** Returns the share of the frames that were late. */
  function play(seconds, cost) {
    const lengths = [];
    for (const end = clock + 1000 * seconds; clock < end; clock += lengths.at(-1)) {
      app.update(0);
      lengths.push(Math.ceil(cost(qualityOf(app.world), lengths.length) / REFRESH) * REFRESH);
    }
    return lengths.filter((length) => length > REFRESH).length / lengths.length;
  }
  return { world: app.world, play };
}

const byPixels = (milliseconds) => (quality) => milliseconds * quality.resolution ** 2;
const HIGH = QUALITY_TIERS.high;

test('the high tier is the defaults, and a tier or a part of one can be set', () => {
  const { world } = new App({ maxEntities: 8 });
  expect(qualityOf(world)).toEqual(HIGH);
  for (const [name, tier] of Object.entries(QUALITY_TIERS)) {
    setQuality(world, name);
    expect(qualityOf(world)).toEqual(tier);
  }
  setQuality(world, { maxViews: 5 });
  expect(qualityOf(world)).toMatchObject({ maxViews: 5, maxDepth: QUALITY_TIERS.ultra.maxDepth });
  expect(() => setQuality(world, 'best')).toThrow(/low, medium, high, ultra/);
});

test.each([null, { samples: 2 }, { maxView: 3 }, { resolution: 0.5, maxViews: -1 }])('%j is refused, and changes nothing', (quality) => {
  const { world } = new App({ maxEntities: 8 });
  expect(() => setQuality(world, quality)).toThrow(expect.objectContaining({ code: 'invalid-value' }));
  expect(qualityOf(world)).toEqual(HIGH);
});

test('the governor leaves a fast machine alone, hitches and hidden tabs included', async () => {
  const { world, play } = await governed();
  play(200, (quality, frame) => {
    expect(quality).toEqual(HIGH);
    return frame === 500 ? 120_000 : frame % 7 === 0 ? 80 : 5;
  });
  expect(qualityOf(world)).toEqual(HIGH);
});

test('the frames of a wait for files are not taken for slow ones', async () => {
  const { world, play } = await governed();
  await whileLoading(world, {}, async () => play(10, () => 200));
  expect(qualityOf(world)).toEqual(HIGH);
});

test('it gives up no more than it must, seldom tries again, and gives all back when the load goes', async () => {
  const { world, play } = await governed();
  play(4, byPixels(30));
  expect(play(300, byPixels(30))).toBeLessThan(0.01);
  expect(qualityOf(world).resolution).toBe(0.7);
  play(80, byPixels(8));
  expect(qualityOf(world)).toEqual(HIGH);
});

test('where views are the cost, it keeps every pixel', async () => {
  const { world, play } = await governed();
  play(2, ({ maxViews }) => maxViews / 5);
  expect(qualityOf(world)).toMatchObject({ resolution: 1, maxViews: 64 });
});

test('where samples are the cost, it gives those up and few pixels', async () => {
  const { world, play } = await governed();
  play(2, ({ samples }) => 10 * samples);
  expect(qualityOf(world)).toMatchObject({ samples: 1, resolution: 0.85 });
});

test('on its lowest step, it lowers again what the game raises', async () => {
  const { world, play } = await governed();
  play(10, () => 50);
  setQuality(world, 'ultra');
  play(2, () => 50);
  expect(qualityOf(world)).toMatchObject({ samples: 1, resolution: 0.5, maxViews: 32 });
});

test('it never goes above what the game sets, before or meanwhile, nor so low that doors go flat', async () => {
  const { world, play } = await governed();
  world.configure(ViewBudget, { maxDepth: 2 });
  play(40, () => 900);
  expect(qualityOf(world)).toMatchObject({ resolution: 0.5, maxDepth: 2, maxViews: 8 });
  world.configure(ViewBudget, { maxViews: 20 });
  play(30, () => 1);
  expect(qualityOf(world)).toEqual({ ...HIGH, maxDepth: 2, maxViews: 20 });
});
