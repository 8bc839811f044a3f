import { combine, DirectionalLight, geometry, InRoom, Material, Mesh, picture, pitch, Transform, Warn, yaw } from 'transom-engine';
import { expect, test, vi } from 'vitest';
import { paint, SETUPS, SKY, stage } from './fixture.ts';
import { count, differences, expectColor, middle, pixel, rgb, toByte } from './pictures.ts';
import { enfilade } from './scenes.ts';

const SETUP = SETUPS[0];
const [RED, GREEN, BLUE, WHITE] = ['#ff0000', '#00ff00', '#0000ff', '#ffffff'];

const pictureOf = (width, ...texels) =>
  picture({
    width,
    height: texels.length / width,
    data: Uint8Array.from(texels.flatMap((texel) => (texel.length === 4 ? texel : [...rgb(texel), 255]))),
  });
const QUARTERS = { image: pictureOf(2, RED, GREEN, BLUE, WHITE), filter: 'nearest' };

/** A square of side 2 that faces +Z, with its picture upright. */
const SQUARE = { positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], indices: [0, 1, 2, 0, 2, 3], uvs: [0, 1, 1, 1, 1, 0, 0, 0] };
const FACING = [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1];

/** Shows one thing at a time, where the square just fills the picture. */
async function easel(room = {}) {
  const scene = await stage(SETUP, { width: 32, height: 32 });
  const studio = scene.room({ ambient: '#000000', ...room });
  scene.eye(studio, { position: [0, 0, 1] }, { fovY: Math.PI / 2 });
  async function show(material, lists = {}, pose = {}) {
    const thing = scene.world.spawn(InRoom(studio), Transform(pose), Mesh({ geometry: geometry({ ...SQUARE, ...lists }) }), material);
    const image = await scene.picture();
    scene.world.despawn(thing);
    return image;
  }
  const sun = (rotation) => scene.world.spawn(InRoom(studio), Transform({ rotation }), DirectionalLight({ intensity: 2 }));
  return { ...scene, studio, show, sun };
}

const corners = (image) => [pixel(image, 8, 8), pixel(image, 24, 8), pixel(image, 8, 24), pixel(image, 24, 24)];
const expectCorners = (image, ...colors) => expect(corners(image)).toEqual(colors.map(rgb));

test('a colour map is laid by either set of coordinates, scaled, turned and then moved', async () => {
  const { show } = await easel();
  const mapped = (map, lists?) => show(paint(WHITE, { colorMap: { ...QUARTERS, ...map } }), lists);
  expectCorners(await mapped({}), RED, GREEN, BLUE, WHITE);
  expectCorners(await mapped({ uvSet: 1 }, { secondUvs: [1, 1, 0, 1, 0, 0, 1, 0] }), GREEN, RED, WHITE, BLUE);
  expectCorners(await mapped({ offset: [0.5, 0] }), GREEN, RED, WHITE, BLUE);
  expectCorners(await mapped({ offset: [0.5, 0], wrapU: 'clamp' }), GREEN, GREEN, WHITE, WHITE);
  expectCorners(await mapped({ offset: [0, 1], wrapV: 'mirror' }), BLUE, WHITE, RED, GREEN);
  // KHR_texture_transform's own example: a quarter turn from the bottom left corner.
  expectCorners(await mapped({ rotation: Math.PI / 2, offset: [0, 1], wrapU: 'clamp', wrapV: 'clamp' }), BLUE, RED, WHITE, GREEN);
  expectCorners(await mapped({ scale: [0.5, 1] }), RED, RED, BLUE, BLUE);
});

test('the built-in shapes take a picture upright', async () => {
  const scene = await easel();
  for (const mesh of [{ size: [2, 2, 0.01] }, { shape: 'sphere', radius: 0.8 }]) {
    const thing = scene.world.spawn(InRoom(scene.studio), Mesh(mesh), paint(WHITE, { colorMap: QUARTERS }));
    expectCorners(await scene.picture(), RED, GREEN, BLUE, WHITE);
    scene.world.despawn(thing);
  }
});

test('colours multiply in linear light, and so do the levels of a fine pattern', async () => {
  const { show } = await easel();
  const tinted = await show(paint('#ff80ff', { colorMap: { image: pictureOf(1, '#c08040') } }), {
    colors: Array(4).fill([1, 1, 0, 1]).flat(),
  });
  expectColor(middle(tinted), [192, toByte(0.2159 ** 2), 0]);
  const chequer = pictureOf(6, ...Array.from({ length: 36 }, (_, i) => ((i + Math.floor(i / 6)) % 2 ? WHITE : '#000000')));
  const far = await show(paint(WHITE, { colorMap: { image: chequer, scale: [97, 97] } }));
  for (const color of corners(far)) expect(Math.abs(color[0] - toByte(0.5))).toBeLessThan(3);
});

test('stripes that run away from the eye stay apart', async () => {
  const { show } = await easel();
  const stripes = { image: pictureOf(8, ...Array.from({ length: 64 }, (_, i) => (i % 8 < 4 ? WHITE : '#000000'))), scale: [4, 32] };
  const reds = await show(paint(WHITE, { colorMap: stripes }), {}, { rotation: pitch(-1) }).then((image) =>
    Array.from({ length: 16 }, (_, x) => pixel(image, 8 + x, 16)[0]),
  );
  expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(150);
});

test('alpha is ignored, masked or blended', async () => {
  const { show } = await easel({ background: BLUE });
  const colorMap = { image: pictureOf(2, [255, 0, 0, 64], [255, 0, 0, 191]), filter: 'nearest' };
  expectCorners(await show(paint(WHITE, { colorMap })), RED, RED, RED, RED);
  expectCorners(await show(paint(WHITE, { colorMap, alphaMode: 'mask' })), BLUE, RED, BLUE, RED);
  expectCorners(await show(paint(WHITE, { colorMap, alphaMode: 'mask', alphaCutoff: 0.8 })), BLUE, BLUE, BLUE, BLUE);
  expectColor(corners(await show(paint(WHITE, { colorMap, alphaMode: 'blend' })))[0], [toByte(64 / 255), 0, toByte(191 / 255)]);
});

test('a back face is drawn only if double-sided, and is lit as a front is; a mirrored front is still a front', async () => {
  const { show, sun } = await easel();
  sun(yaw(0.5));
  const front = await show(Material({}), { normals: FACING });
  const turned = { rotation: yaw(Math.PI) };
  expect(middle(front)[0]).toBeGreaterThan(100);
  expect(count(await show(Material({}), { normals: FACING }, turned), SKY)).toBe(32 * 32);
  expect(differences(await show(Material({ doubleSided: true }), { normals: FACING }, turned), front)).toBe(0);
  expect(differences(await show(Material({}), { normals: FACING }, { scale: [-1, 1, 1] }), front)).toBe(0);
  expect(differences(await show(Material({})), front), 'with no normals').toBe(0);
  const pane = Material({ doubleSided: true, opacity: 0.5 });
  expect(differences(await show(pane, { normals: FACING }, turned), await show(pane, { normals: FACING }))).toBe(0);
});

test('a normal map leans the normal right and up, with tangents or without, mirrored or not', async () => {
  const { show, sun } = await easel();
  sun(combine(yaw(0.9), pitch(-0.5)));
  const lean = [191, 166, 230].map((byte) => byte / 127.5 - 1);
  const leaning = ([x, y, z]) => show(Material({}), { normals: Array(4).fill([x, y, z]).flat() });
  const normalMap = { image: pictureOf(1, [191, 166, 230, 255]) };
  const wanted = await leaning(lean);
  expect(differences(wanted, await leaning([0, 0, 1]))).toBeGreaterThan(900);
  for (const tangents of [undefined, Array(4).fill([1, 0, 0, 1]).flat()]) {
    const lists = { normals: FACING, tangents };
    expect(differences(await show(Material({ normalMap }), lists), wanted)).toBe(0);
    expect(
      differences(await show(Material({ normalMap }), lists, { scale: [-1, 1, 1] }), await leaning([-lean[0], lean[1], lean[2]])),
    ).toBe(0);
    expect(differences(await show(Material({ normalMap, normalScale: 0 }), lists), await leaning([0, 0, 1]))).toBe(0);
  }
});

test('the other maps multiply what they stand for', async () => {
  const { show, sun } = await easel({ ambient: '#808080' });
  sun(yaw(0.3));
  const metallicRoughnessMap = { image: pictureOf(1, [0, 102, 204, 255]) };
  const mapped = await show(Material({ roughness: 1, metallic: 1, metallicRoughnessMap }));
  expect(differences(mapped, await show(Material({ roughness: 0.4, metallic: 0.8 })))).toBe(0);

  const dark = await easel({ ambient: WHITE });
  const occlusionMap = { image: pictureOf(1, [51, 0, 0, 255]) };
  expectColor(middle(await dark.show(Material({ color: WHITE, occlusionMap, occlusionStrength: 0.5 }))), Array(3).fill(toByte(0.6)));
  const glowing = Material({ color: '#000000', emissive: '#ffff00', emissiveIntensity: 0.5, emissiveMap: QUARTERS });
  expectColor(corners(await dark.show(glowing))[3], [toByte(0.5), toByte(0.5), 0]);
});

test('a light map lies on the second coordinates, and lights the colour', async () => {
  const { show } = await easel();
  const image = await show(Material({ color: '#ffff00', lightMap: QUARTERS }), { secondUvs: [1, 1, 0, 1, 0, 0, 1, 0] });
  expectCorners(image, GREEN, RED, '#ffff00', '#000000');
});

test('geometry and pictures are shared by content across rooms, and freed with their last user', async () => {
  const scene = await stage(SETUP);
  const { world, stats } = scene;
  const put = (room) =>
    world.spawn(InRoom(room), Mesh({ geometry: geometry(SQUARE) }), paint(WHITE, { colorMap: { image: pictureOf(2, RED, GREEN) } }));
  const held = () => scene.frame().then(() => [stats.geometryBytes, stats.pictureBytes]);
  const first = put(scene.room());
  const forOne = await held();
  const second = put(scene.room());
  expect(Math.min(...forOne)).toBeGreaterThan(0);
  expect(await held()).toEqual(forOne);
  world.despawn(first);
  expect(await held()).toEqual(forOne);
  world.despawn(second);
  expect(await held()).toEqual([0, 0]);
});

test('a first look through a portal at thirty new materials compiles nothing', async () => {
  const scene = await stage({ ...SETUP, precompile: true }, { width: 16, height: 16 });
  const [near, far] = enfilade(scene, [{}, {}]);
  scene.eye(near, {}, { bloom: 1, ambientOcclusion: 1 });
  const names = [
    'createShaderModule',
    'createRenderPipeline',
    'createRenderPipelineAsync',
    'createComputePipeline',
    'createComputePipelineAsync',
  ];
  const spies = names.map((name) => vi.spyOn(scene.device, name));
  for (let i = 0; i < 30; i++) {
    const colorMap = { image: pictureOf(2, [i, 0, 0, 255], WHITE) };
    const material = Material({ colorMap, alphaMode: ['opaque', 'mask'][i % 2], unlit: i % 3 === 0 });
    scene.world.spawn(InRoom(far), Transform({ position: [0, 0, -2 - i] }), Mesh, material);
  }
  await scene.frame();
  expect(scene.stats.instances).toBeGreaterThanOrEqual(30);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

test('a picture too large for the GPU is a warning, and the rest is drawn', async () => {
  const { show, world, device } = await easel();
  const warn = vi.fn();
  world.insertResource(Warn, warn);
  const width = device.limits.maxTextureDimension2D + 1;
  const image = await show(paint(RED, { colorMap: { image: picture({ width, height: 1, data: new Uint8Array(width * 4) }) } }));
  expect(middle(image)).toEqual(rgb(RED));
  expect(warn).toHaveBeenCalledWith(expect.objectContaining({ code: 'picture-too-large', field: 'Material.colorMap' }));
});
