import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { Camera, frameForViewing, modelPlugin, openLevel, PointLight, pitch, untilLoaded, yaw } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { describe, expect, test } from 'vitest';

import { expectRefusal, folderWith, level } from '../cli/fixture.ts';
import { PLAIN, stage } from '../render/fixture.ts';
import { pixel } from '../render/pictures.ts';
import { glb, nodesFile } from './files.ts';
import { openModel } from './fixture.ts';

const RED = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } };
const red = (shape, node = {}, material = RED) =>
  glb((add) => ({ nodes: [{ mesh: add.mesh(shape(add)), ...node }], materials: [material] }));
const cube = (add) => add.cube({ material: 0 });
const sheet = (add) => add.triangle({}, { material: 0 });

/** The share of the picture that is plainly red, and the share of its width or height that those pixels span. */
async function view(file, size = { width: 64, height: 48 }) {
  const { app, world, picture } = await stage(PLAIN, size);
  await app.addPlugins(modelPlugin, nodeFiles({ base: folderWith({ 'a.glb': file }).path('.') }));
  await openLevel(app, 'a.glb');
  frameForViewing(world);
  await untilLoaded(app);
  const image = await picture();
  const { width, height, data } = image;
  const pixels = [...Array(width * height).keys()].filter((i) => data[i * 4] > data[i * 4 + 1] + 60);
  const spanOf = (places, length) => (Math.max(...places) - Math.min(...places) + 1) / length;
  const [columns, rows] = [pixels.map((i) => i % width), pixels.map((i) => Math.floor(i / width))];
  return { image, share: pixels.length / (width * height), span: Math.max(spanOf(columns, width), spanOf(rows, height)) };
}

describe('a file with no camera or light', () => {
  test.each([
    ['a cube', red(cube)],
    ['a speck', red(cube, { scale: [1e-4, 1e-4, 1e-4] })],
    ['a planet far away', red(cube, { scale: [1e5, 1e5, 1e5], translation: [1e7, 0, 0] })],
    ['a cube in a tall picture', red(cube), { width: 32, height: 64 }],
    ['a cube of polished metal', red(cube, {}, { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], roughnessFactor: 0 } })],
    ['a sheet that faces up', red(sheet, { rotation: pitch(-Math.PI / 2) })],
    ['a sheet that faces down', red(sheet, { rotation: pitch(Math.PI / 2) })],
    ['a sheet that faces left', red(sheet, { rotation: yaw(-Math.PI / 2) })],
    ['a sheet that is mirrored to face away', red(sheet, { scale: [1, 1, -1] })],
  ])('shows all of %s, large and lit', async (_, file, size?) => {
    const { share, span } = await view(file, size);
    expect(share).toBeGreaterThan(0.12);
    expect(span).toBeGreaterThan(0.75);
    expect(span).toBeLessThan(0.92);
  });
});

test('a polished metal reflects a sky, which is brighter above', async () => {
  const mirror = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], roughnessFactor: 0 } };
  const { image } = await view(red(cube, {}, mirror));
  const [[top], [side]] = [pixel(image, 32, 6), pixel(image, 24, 28)];
  expect(top).toBeGreaterThan(side + 30);
});

test('an orthographic camera shows as much as it says, however far off the subject is', async () => {
  const cameras = [{ type: 'orthographic', orthographic: { xmag: 1, ymag: 1, znear: 0.1, zfar: 10 } }];
  for (const z of [1, 2.5]) {
    const file = glb((add) => ({
      nodes: [{ mesh: add.mesh(cube(add)) }, { camera: 0, translation: [0, 0, z] }],
      materials: [RED],
      cameras,
    }));
    expect((await view(file)).span).toBe(0.5);
  }
});

test("a file's own camera is used, and its lamp is dimmed only if it would leave nothing but white", async () => {
  const lit = (intensity) =>
    glb((add) => ({
      nodes: [
        { mesh: add.mesh(add.cube()) },
        { name: 'rig', camera: 0, translation: [0, 0, 4], extensions: { KHR_lights_punctual: { light: 0 } } },
      ],
      cameras: [{ type: 'perspective', perspective: { yfov: 0.5, znear: 0.1 } }],
      extensionsUsed: ['KHR_lights_punctual'],
      extensions: { KHR_lights_punctual: { lights: [{ type: 'point', intensity }] } },
    }));
  for (const [intensity, wanted] of [
    [100, 100],
    [54_351, 2.5 * 4 ** 2],
  ]) {
    const { world, node, get } = await openModel(lit(intensity));
    expect(frameForViewing(world)).toBe(node('rig'));
    expect([get('rig', Camera).active, get('rig', PointLight).intensity]).toEqual([true, expect.closeTo(wanted)]);
  }
});

describe('the command', () => {
  test('draws a glTF file', () => {
    const { run, path } = folderWith({ 'a.glb': red(cube) });
    expect(run('render', 'a.glb', '--out', 'a.png', '--size', '9x9')).toMatchObject({ status: 0, stderr: '' });
    const [r, g] = PNG.sync.read(readFileSync(path('a.png'))).data.subarray(40 * 4);
    expect(r).toBeGreaterThan(g + 60);
  });

  test('gives each warning of a file once, and points at a node that a level names wrongly', () => {
    const { run } = folderWith({
      'a.glb': glb(() => ({ extensionsUsed: ['ACME_holograms'] })),
      'b.glb': nodesFile({ name: 'roof' }),
      'level.json': level({ name: 'b', Model: { src: 'b.glb' } }, { ChildOf: 'b/rof' }),
    });
    expect(run('check', 'a.glb')).toMatchObject({ status: 0, stderr: expect.stringMatching(/^warning: a\.glb: ACME_holograms .*\n$/) });
    expectRefusal(run('check', 'level.json'), 1, 'level.json:1:', 'entity 1, ChildOf', '"roof"');
  });
});
