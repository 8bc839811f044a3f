import { expect, test } from 'vitest';
import { level } from '../cli/fixture.ts';
import { RED, wall } from './fixture.ts';
import { basis, slope } from './gpu-pictures.ts';
import { DECODERS, useSite } from './site.ts';

const visit = useSite();
const KTX2 = await basis(slope(8, 8), { isUASTC: true });
const isData = (path) => !/^[\w-]+\.js$/.test(path);

/** Opens a level in a game with the default plugins, and gives how that ended and the progress on the way. */
const open = (page, file) =>
  page.evaluate(async (file) => {
    const { App, defaultPlugins, openLevel, query, Material } = globalThis.transom;
    const app = await new App().addPlugins(defaultPlugins({ canvas: document.querySelector('canvas'), samples: 1, precompile: false }));
    const reports = [];
    globalThis.cancel = new AbortController();
    const options = { signal: globalThis.cancel.signal, onProgress: (progress) => reports.push(progress) };
    const error = await openLevel(app, file, options).then(() => null, String);
    const walls = app.world.query(query(Material)).length;
    app.dispose();
    return { error, reports, walls };
  }, file);

test('a game under a sub-path reads each file once, and no decoder for PNG', async () => {
  const name = 'art/café #1 50%.png';
  const json = JSON.stringify(level(wall(`../${name}`), wall(`..\\${name}`)));
  const { page, asked } = await visit({ ...DECODERS, 'levels/a.json': json, [name]: RED });
  const { error, reports, walls } = await open(page, 'levels/a.json');
  expect({ error, walls }).toEqual({ error: null, walls: 2 });
  expect(asked.filter(isData)).toEqual(['levels/a.json', name]);
  expect(asked.join()).not.toMatch(/ktx2|hdr/);
  expect(reports.at(-1)).toMatchObject({ fraction: 1, filesLoaded: 2, bytesLoaded: Buffer.byteLength(json) + RED.length });
});

test('the transcoder comes from beside the game, once for all pictures', async () => {
  const files = { 'a.json': JSON.stringify(level(wall('a.ktx2'), wall('b.ktx2'))), 'a.ktx2': KTX2, 'b.ktx2': await basis(slope(4, 4)) };
  const { page, asked } = await visit({ ...DECODERS, ...files });
  expect((await open(page, 'a.json')).error).toBeNull();
  expect(asked.filter(isData).sort()).toEqual([...Object.keys(files), ...Object.keys(DECODERS)].sort());
});

test('decoders that are not beside the game are asked for by name, and can be elsewhere', async () => {
  const moved = Object.entries(DECODERS).map(([path, bytes]) => [`vendor/${path}`, bytes]);
  const { decode } = await visit({ ...Object.fromEntries(moved), 'a.ktx2': KTX2 });
  const message = expect.stringMatching(/^a\.ktx2: .*decoders\/basis_transcoder.*dist\/decoders/);
  expect(await decode('a.ktx2')).toEqual({ code: 'missing-decoder', message });
  expect(await decode('a.ktx2', { decoders: 'vendor/decoders' })).toMatchObject({ width: 8, height: 8 });
});

test('cancelling breaks off the download, and leaves no entity', async () => {
  let stall: (response) => void;
  const stalled = new Promise((resolve) => {
    stall = resolve;
  });
  const { page } = await visit({ 'a.json': JSON.stringify(level(wall('slow.png'))), 'slow.png': stall });
  const opening = open(page, 'a.json');
  const response = await stalled;
  const closed = new Promise((resolve) => response.on('close', () => resolve(response.writableEnded)));
  response.writeHead(200, { 'Content-Length': 9999 }).write(RED);
  await page.evaluate(() => globalThis.cancel.abort());
  expect(await opening).toMatchObject({ error: expect.stringContaining('AbortError'), walls: 0 });
  expect(await closed).toBe(false);
});

test('what a server gets wrong is told with the file', async () => {
  const cases = [
    ['gone.png', undefined, 'missing-file', 'status 404'],
    ['front.png', (response) => response.setHeader('Content-Type', 'text/html').end('<html>'), 'missing-file', 'a web page'],
    ['busy.png', (response) => response.writeHead(503).end(), 'unreadable-file', 'status 503'],
    ['vast.png', (response) => response.writeHead(200, { 'Content-Length': 2 ** 30 }).write(RED), 'file-too-large', '512 MiB'],
    [
      'broken.png',
      (response) => response.writeHead(200, { 'Content-Length': 9999 }).write(RED, () => response.destroy()),
      'unreadable-file',
      'could not be fetched',
    ],
  ];
  const { decode } = await visit(Object.fromEntries(cases));
  for (const [name, , code, cause] of cases)
    expect(await decode(name)).toEqual({ code, message: expect.stringMatching(`^${name}: .*${cause}`) });
});
