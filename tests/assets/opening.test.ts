import { assetOf, Loading, Material, Name, openLevel, query, Render, Time, Timing, Transform, untilLoaded } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { PendingWork } from '../../components/assets.ts';
import { level } from '../cli/fixture.ts';
import { appWith, BLUE, colourOf, painted, RED, wall } from './fixture.ts';

const Everything = query(Name);
const namesIn = (world) => [...world.query(Everything)].map((entity) => world.get(entity, Name).value).sort();
const FILES = {
  'levels/hall.json': { ...level(wall('../art/red.png', 'left'), wall('blue.png', 'right')), resources: { Timing: { speed: 2 } } },
  'levels/blue.png': BLUE,
  'art/red.png': RED,
};

/** Stands for the renderer, which starts a compile in the first frame that shows it a loaded picture. */
function compileOnArrival(app, path) {
  let finish: () => void;
  const compiling = new Promise((resolve) => {
    finish = resolve;
  });
  let hasBegun = false;
  const begun = new Promise((resolve) => {
    app.addSystems(Render, (world) => {
      if (hasBegun || !assetOf(world, path)) return;
      hasBegun = true;
      resolve(world.resource(PendingWork).add(compiling));
    });
  });
  return { begun, finish };
}

test("a level opens with its files, found from the level's own folder, and no time passes", async () => {
  const { app, world, opened } = await appWith(FILES);
  const { named } = await openLevel(app, 'levels/hall.json');
  const colourOn = (name) => colourOf(world, world.get(named.get(name), Material).colorMap.image);
  expect([colourOn('left'), colourOn('right')]).toEqual(['ff0000', '0000ff']);
  expect(opened.sort()).toEqual(Object.keys(FILES).sort());
  expect(world.resource(Time)).toMatchObject({ elapsed: 0, steps: 0 });
});

test('paths as people write them lead to one file', async () => {
  const name = 'café #1 50%.png';
  const spellings = [`art/${name}`, `./art/${name}`, `art\\${name}`, `other/../art//${name}`];
  const { app, world, opened } = await appWith({
    'level.json': level(...spellings.map((path) => wall(path)), wall(`data:image/png;base64,${BLUE.toString('base64')}`, 'inline')),
    [`art/${name}`.normalize('NFD')]: RED,
  });
  const { named } = await openLevel(app, 'level.json');
  expect(opened).toEqual(['level.json', `art/${name}`]);
  expect(colourOf(world, `art/${name}`)).toBe('ff0000');
  expect(colourOf(world, world.get(named.get('inline'), Material).colorMap.image)).toBe('0000ff');
});

test('opening waits for work that systems start once the files are there', async () => {
  const { app, world } = await appWith(FILES);
  const { begun, finish } = compileOnArrival(app, 'art/red.png');
  const order = [];
  const opening = openLevel(app, 'levels/hall.json').then(() => order.push('open'));
  await begun;
  await new Promise(setImmediate);
  expect(world.resource(Loading).fraction).toBeLessThan(1);
  order.push('compiled');
  finish();
  await opening;
  expect([order, world.resource(PendingWork).size]).toEqual([['compiled', 'open'], 0]);
});

test('waiting follows files that systems name as others arrive', async () => {
  const { app, world } = await appWith(FILES);
  const user = world.spawn(painted('art/red.png'));
  app.addSystems(Render, () => {
    if (assetOf(world, 'art/red.png')) world.add(user, painted('levels/blue.png'));
  });
  await untilLoaded(app);
  expect(colourOf(world, 'levels/blue.png')).toBe('0000ff');
});

test('progress never goes back, moves within a large file, and ends at 1 with every byte counted', async () => {
  const files = { ...FILES, 'art/red.png': Buffer.concat([RED, Buffer.alloc(5 * 2 ** 20)]) };
  const { app } = await appWith(files);
  const reports = [];
  await openLevel(app, 'levels/hall.json', { onProgress: (progress) => reports.push(progress) });
  const fractions = reports.map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(new Set(fractions.filter((fraction) => fraction > 0.2 && fraction < 0.9)).size).toBeGreaterThanOrEqual(3);
  expect(fractions.indexOf(1)).toBe(fractions.length - 1);
  const bytes = JSON.stringify(files['levels/hall.json']).length + BLUE.length + files['art/red.png'].length;
  expect(reports.at(-1)).toEqual({ fraction: 1, files: 3, filesLoaded: 3, bytes, bytesLoaded: bytes });
});

describe('a level that does not open leaves the world as it was', () => {
  /** A game under way, which uses one of the level's two pictures. */
  async function playing(files = FILES) {
    const stage = await appWith(files);
    const { app, world, warnings } = stage;
    world.spawn(Name({ value: 'player' }), Transform, painted('levels/blue.png'));
    await untilLoaded(app);
    function expectUntouched() {
      expect(namesIn(world)).toEqual(['player']);
      expect([colourOf(world, 'levels/blue.png'), colourOf(world, 'art/red.png')]).toEqual(['0000ff', undefined]);
      expect([world.resource(Timing).speed, warnings]).toEqual([1, []]);
    }
    return { ...stage, expectUntouched };
  }

  test.each(['levels/hall.json', 'art/red.png', 'a compile'])('when it is cancelled during %s, and opens the next time', async (stage) => {
    const { app, world, hold, expectUntouched } = await playing();
    const { begun, finish } = compileOnArrival(app, 'art/red.png');
    const { reached, letGo } = hold(stage);
    const cancel = new AbortController();
    const opening = openLevel(app, 'levels/hall.json', { signal: cancel.signal });
    const waitedFor = await Promise.race([reached, begun]);
    cancel.abort();
    if (stage === 'levels/hall.json') letGo();
    await expect(opening).rejects.toBe(cancel.signal.reason);
    if (waitedFor instanceof AbortSignal) expect(waitedFor.aborted).toBe(true);
    expectUntouched();

    letGo();
    finish();
    await openLevel(app, 'levels/hall.json');
    expect([namesIn(world), colourOf(world, 'art/red.png')]).toEqual([['left', 'player', 'right'], 'ff0000']);
    expect(world.resource(Loading).fraction).toBe(1);
  });

  test('when files are at fault, each of which is named with its entity and field', async () => {
    const faulty = level(wall('art/red.png'), wall('gone.png', 'door'), wall('cut.png', 'floor'));
    const { app, expectUntouched } = await playing({ ...FILES, 'faulty.json': faulty, 'cut.png': RED.subarray(0, 50) });
    const place = { file: 'faulty.json', field: 'Material.colorMap.image' };
    await expect(openLevel(app, 'faulty.json')).rejects.toMatchObject({
      errors: [
        { ...place, entity: 'door', code: 'missing-file', message: expect.stringContaining('gone.png') },
        { ...place, entity: 'floor', code: 'invalid-file', message: expect.stringContaining('cut.png') },
      ],
    });
    expectUntouched();
  });

  test('when the progress callback throws', async () => {
    const { app, expectUntouched } = await playing();
    const onProgress = ({ filesLoaded }) => {
      if (filesLoaded === 2) throw new Error('No bar');
    };
    await expect(openLevel(app, 'levels/hall.json', { onProgress })).rejects.toThrow('No bar');
    expectUntouched();
  });
});

test('cancelling one of two levels that share a file leaves it loading for the other', async () => {
  const { app, world, hold, opened } = await appWith({ ...FILES, 'other.json': level(wall('art/red.png', 'other')) });
  const { reached, letGo } = hold('art/red.png');
  const cancel = new AbortController();
  const cancelled = openLevel(app, 'levels/hall.json', { signal: cancel.signal });
  await reached;
  const kept = openLevel(app, 'other.json');
  await expect.poll(() => world.resource(Loading).filesLoaded, { timeout: 60_000 }).toBe(3);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  letGo();
  await kept;
  expect([namesIn(world), colourOf(world, 'art/red.png')]).toEqual([['other'], 'ff0000']);
  expect(opened.filter((path) => path === 'art/red.png').length).toBe(1);
});
