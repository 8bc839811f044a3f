import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { useChromium } from '../browser/chromium.ts';
import { compileOnUse } from '../browser/compile-on-use.ts';
import { folderWith, level } from '../cli/fixture.ts';
import { TWO_ROOMS } from './fixture.ts';

const PATIENCE = { timeout: 100_000, interval: 20 };
const HOSTILE = '<img src=x onerror="document.title=1">';
// A laptop's layout, in a quarter of the pixels along each side.
const newPage = useChromium({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.25 });

/** The page draws only when `frame` is called, which gives the canvas as it then is. */
function holdFrames() {
  const nextFrame = requestAnimationFrame;
  const waiting = new Map();
  let [requests, now] = [0, 0];
  globalThis.requestAnimationFrame = (callback) => waiting.set(++requests, callback) && requests;
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  globalThis.frame = async () => {
    await new Promise(nextFrame);
    now += 100;
    for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
    return document.querySelector('canvas').toDataURL();
  };
}

async function edit(files, ...args) {
  const folder = folderWith(files);
  const [page, address] = await Promise.all([newPage(), folder.listen('edit', 'level.json', ...args)]);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  page.setDefaultTimeout(PATIENCE.timeout);
  for (const script of [holdFrames, compileOnUse]) await page.addInitScript(script);
  await page.goto(address.href);
  const find = (role, name) => page.getByRole(role, { name, exact: true });
  const state = () => find('status', 'State of the file').textContent();
  await state();
  return {
    ...folder,
    page,
    errors,
    find,
    state,
    press: (keys) => page.keyboard.press(keys),
    rows: () => page.getByRole('treeitem').allInnerTexts(),
    frame: async () => PNG.sync.read(Buffer.from((await page.evaluate('frame()')).split(',')[1], 'base64')),
    async type(input, text) {
      await input.click();
      await page.keyboard.press('Control+a');
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    },
    /** Gives the entities in the file, by name. */
    async save() {
      await page.keyboard.press('Control+s');
      await expect.poll(state, PATIENCE).toBe('Saved');
      return Object.fromEntries(JSON.parse(readFileSync(folder.path('level.json'), 'utf8')).entities.map((json) => [json.name, json]));
    },
  };
}

/** Which room shows at a place in the picture, by the colour of its walls: the first is warm, and the second blue. */
function roomAt({ width, height, data }, across, down) {
  const [red, , blue] = data.subarray(4 * (Math.floor(down * height) * width + Math.floor(across * width)));
  return red + blue < 80 ? 'none' : red > blue ? 'first' : 'second';
}

test('two rooms are built, linked, walked through, saved and opened again, by mouse and keys', async () => {
  const { page, errors, find, state, press, rows, frame, type, save, run } = await edit({ 'level.json': level() });
  const view = find('application', 'Viewport');
  const sees = (middle, side) =>
    expect
      .poll(() => frame().then((picture) => [roomAt(picture, 0.5, 0.48), roomAt(picture, 0.3, 0.45)]), PATIENCE)
      .toEqual([middle, side]);

  await find('button', 'Add a room').click();
  await sees('first', 'first');
  await find('button', 'Place an aperture').click();
  await view.click();
  await find('button', 'Add').click();
  await find('menuitem', 'Room').click();
  await sees('second', 'second');
  await press('p');
  await view.click();
  await type(find('textbox', 'Name'), HOSTILE);
  expect(await rows()).toEqual(['room', 'lamp', 'aperture', 'room 2', 'lamp 2', HOSTILE]);
  await expect.poll(() => page.getByRole('tab', { name: 'Problems' }).innerText(), PATIENCE).toMatch(/2$/);

  await find('button', 'Link…').click();
  await find('treeitem', 'room').dblclick();
  await sees('first', 'first');
  await view.click();
  await sees('second', 'first');

  await find('tab', 'Views').click();
  const viewThrough = find('tabpanel', 'Views').getByRole('button', { name: 'aperture' });
  await expect.poll(() => frame().then(() => viewThrough.allInnerTexts()), PATIENCE).toEqual([expect.stringMatching(/%(\s+\d+){3}$/)]);
  await find('tab', 'Views').click();

  await find('button', 'Play').click();
  await find('button', 'Stop').waitFor();
  await page.keyboard.down('Shift');
  await page.keyboard.down('w');
  await sees('second', 'second');
  for (let stride = 0; stride < 5; stride++) await frame();
  await page.keyboard.up('w');
  await page.keyboard.up('Shift');
  // Only someone who has gone through can turn round and see the first room in a wall of the second.
  await page.mouse.move(240, 360);
  await page.mouse.down();
  await page.mouse.move(1270, 360);
  await page.mouse.up();
  await page.keyboard.down('ArrowRight');
  await sees('first', 'second');
  await page.keyboard.up('ArrowRight');
  await press('Control+Enter');
  await sees('second', 'first');

  await press('Control+z');
  await sees('first', 'first');
  await page.getByRole('button', { name: 'Redo link' }).click();
  await sees('second', 'first');

  const saved = await save();
  expect(saved[HOSTILE]).toMatchObject({ InRoom: 'room 2', PortalLink: { to: 'aperture' } });
  await find('tree', 'Entities').click();
  await frame();
  const before = await frame();
  expect([roomAt(before, 0.5, 0.48), roomAt(before, 0.3, 0.45)]).toEqual(['second', 'first']);
  await page.reload();
  expect(await state()).toBe('Saved');
  await expect.poll(async () => (await frame()).data.equals(before.data), PATIENCE).toBe(true);

  expect([(await rows()).at(-1), await page.locator('img').count(), errors]).toEqual([HOSTILE, 0, []]);
  expect(run('check', 'level.json').stdout).toBe('level.json: no errors\n');
});

const GAME = `
  import { component, field } from 'transom-engine';
  const Guard = component('game:Guard', { post: field.entity(), lives: field.integer(3, { min: 0 }), route: field.list(field.vec3()) });
  export default (app) => {
    globalThis.game = { app, page: document.body.children.length };
    app.register(Guard);
  };`;

test("the panels edit a game's own components, keep keys from fields, and leave the page as it was", async () => {
  const guard = { name: 'guard', InRoom: 'hall', 'other:Tag': { kept: [1] } };
  const files = { 'level.json': level(...TWO_ROOMS, guard), 'game.ts': GAME };
  const { page, errors, find, press, rows, type, save } = await edit(files, '--game', 'game.ts');

  await page.getByRole('tab', { name: 'Problems' }).click();
  await page.getByRole('button', { name: 'other:Tag' }).click();
  await find('button', 'Add a component').click();
  await type(find('textbox', 'Search'), 'guard');
  await find('button', 'Pick game:Guard post').click();
  await find('treeitem', 'crate').click();
  await find('button', 'Add to game:Guard route').click();
  await type(find('spinbutton', 'game:Guard route 1 y'), '1,5');
  await type(find('spinbutton', 'Transform rotation y'), '90');
  await type(find('spinbutton', 'game:Guard lives'), '-1');
  expect(await page.getByRole('alert').innerText()).toContain('Write a whole number of at least 0.');
  await find('spinbutton', 'game:Guard lives').hover();
  const { x, y, width, height } = await find('spinbutton', 'game:Guard lives').boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 24, y + height / 2, { steps: 2 });
  await page.mouse.up();

  await find('treeitem', 'guard').dragTo(find('treeitem', 'closet'));
  await find('treeitem', 'crate').click();
  await press('F2');
  await page.keyboard.type('old pl');
  for (const key of ['Backspace', 'Backspace', 'Backspace', 'Delete', 'Enter', 'Control+d', 'Control+d', 'Delete']) await press(key);
  expect(await rows()).toEqual(['closet', 'near', 'guard', 'hall', 'far', 'old', 'old 2']);
  expect((await save()).guard).toEqual({
    ...guard,
    InRoom: 'closet',
    Transform: { rotation: [0, expect.closeTo(Math.SQRT1_2, 5), 0, expect.closeTo(Math.SQRT1_2, 5)] },
    'game:Guard': { post: 'old', lives: 7, route: [[0, 1.5, 0]] },
  });

  const dataTransfer = await page.evaluateHandle(
    (model) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([model], 'statue.gltf'));
      return transfer;
    },
    JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{}] }),
  );
  await find('application', 'Viewport').dispatchEvent('drop', { dataTransfer, clientX: 600, clientY: 300 });
  await find('treeitem', 'statue').waitFor();

  const canvasWidth = async () => (await page.locator('canvas').boundingBox()).width;
  await press('F9');
  await expect.poll(canvasWidth, PATIENCE).toBe(1280);
  await page.getByRole('button', { name: 'Show the editor' }).click();
  expect(await canvasWidth()).toBeLessThan(800);
  await page.evaluate('game.app.dispose()');
  expect([await canvasWidth(), await page.evaluate('document.body.children.length - game.page'), errors]).toEqual([1280, 0, []]);
});
