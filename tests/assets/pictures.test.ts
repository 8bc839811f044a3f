// Each picture is decoded in Node and in Chromium, and read back from a texture there.
import { openDevice } from 'transom-engine/node';
import { describe, expect, test } from 'vitest';
import { napUntil } from '../../hosts/node/nap-until.ts';
import { appWith } from './fixture.ts';
import { basis, hdr, plainKtx2, rewriteKtx2, slope } from './gpu-pictures.ts';
import { readBack } from './read-back.ts';
import { greatestDifference, OPAQUE, png, SAVED, SHEER, source } from './saved-pictures.ts';
import { DECODERS, useSite } from './site.ts';

const visit = useSite({ isShared: true });
const device = await openDevice();
const filesOf = (cases) => Object.fromEntries(cases.map(({ name, bytes }) => [name, bytes]));

/** Gives a function that decodes one of these files in each host. */
async function bothHosts(files) {
  const { decode } = await visit({ ...DECODERS, ...files });
  async function inNode(name, { features = [], level = 0 }) {
    const { load } = await appWith({ [name]: files[name] }, { device: { features: new Set(features) } });
    return load(name).then(
      async (picture) => ({ format: picture.format, key: picture.key, ...(await napUntil(readBack(device, picture, level))) }),
      ({ code, message }) => ({ code, message }),
    );
  }
  return async (name, options = {}) => [await inNode(name, options), await decode(name, { features: [], ...options })];
}

test('PNG, JPEG and WebP decode to what was saved, and alike in both hosts', async () => {
  const decode = await bothHosts(filesOf(SAVED));
  for (const { name, wanted, loss } of SAVED) {
    const [inNode, inPage] = await decode(name);
    expect.soft(greatestDifference(inNode, wanted), `${name} ${inNode.message}`).toBeLessThanOrEqual(loss);
    expect.soft(greatestDifference(inPage, inNode), `${name} ${inPage.message}`).toBe(0);
    expect.soft(inPage.key, name).toBe(inNode.key);
  }
});

describe('KTX2', () => {
  const [ASTC, BC, ETC2] = ['astc', 'bc', 'etc2'].map((name) => `texture-compression-${name}`);
  /** The most that a block format may move a value of the gentle test picture. */
  const LOSS = 12;

  test.each([
    { isUASTC: false, hasAlpha: false, best: 'etc2-rgb8unorm' },
    { isUASTC: false, hasAlpha: true, best: 'etc2-rgba8unorm' },
    { isUASTC: true, hasAlpha: false, best: 'astc-4x4-unorm' },
    { isUASTC: true, hasAlpha: true, best: 'astc-4x4-unorm' },
  ])('goes to a format that the device has: UASTC $isUASTC, alpha $hasAlpha', async ({ isUASTC, hasAlpha, best }) => {
    const pixels = slope(40, 24, hasAlpha);
    const decode = await bothHosts({ 'a.ktx2': await basis(pixels, { isUASTC, needSupercompression: hasAlpha }) });
    const [smaller] = await decode('a.ktx2', { level: 2 });
    for (const [features, format] of [
      [[], 'rgba8unorm'],
      [[BC], 'bc7-rgba-unorm'],
      [[ETC2], hasAlpha ? 'etc2-rgba8unorm' : 'etc2-rgb8unorm'],
      [[ASTC], 'astc-4x4-unorm'],
      [[ASTC, BC, ETC2], best],
    ]) {
      const [inNode, inPage] = await decode('a.ktx2', { features });
      expect(inNode.format, inNode.message).toBe(format);
      expect(greatestDifference(inNode, pixels), format).toBeLessThanOrEqual(LOSS);
      expect(inPage).toEqual(inNode);
    }
    // 10x6 is not whole blocks, which a mip level need not be.
    for (const level of await decode('a.ktx2', { features: [ASTC], level: 2 }))
      expect(greatestDifference(level, smaller)).toBeLessThanOrEqual(LOSS);
  });

  test.each([
    { why: 'is not whole blocks, as ETC1S', pixels: slope(299, 399), options: { isUASTC: false, qualityLevel: 128 } },
    { why: 'is not whole blocks, as UASTC', pixels: slope(30, 21, true), options: { isUASTC: true } },
    { why: 'is one pixel', pixels: slope(1, 1), options: { isUASTC: true } },
    { why: 'has no mipmaps', pixels: slope(32, 32), options: { isUASTC: true, generateMipmap: false } },
  ])('becomes RGBA if it $why', async ({ pixels, options }) => {
    const decode = await bothHosts({ 'a.ktx2': await basis(pixels, options) });
    const [inNode, inPage] = await decode('a.ktx2', { features: [ASTC, BC, ETC2] });
    expect([inNode.format, inPage.format]).toEqual(['rgba8unorm', 'rgba8unorm']);
    expect(greatestDifference(inNode, pixels)).toBeLessThanOrEqual(LOSS);
    expect(greatestDifference(inPage, inNode)).toBe(0);
  });

  test('with plain RGBA in it is taken as it is', async () => {
    const decode = await bothHosts({ 'a.ktx2': plainKtx2(SHEER) });
    for (const picture of await decode('a.ktx2')) expect(greatestDifference(picture, SHEER)).toBe(0);
  });
});

test('Radiance HDR keeps its range, however its rows are packed and ordered', async () => {
  const [DIM, LAMP, SUN, BLACK] = [
    [128, 64, 32, 128],
    [128, 192, 64, 132],
    [255, 128, 0, 160],
    [9, 9, 9, 0],
  ];
  const top = [...Array(7).fill(DIM), LAMP];
  const bottom = [SUN, ...Array(7).fill(BLACK)];
  const runs = [
    [2, 2, 0, 8, ...DIM.flatMap((value, lane) => [128 + 7, value, 1, LAMP[lane]])],
    [2, 2, 0, 8, ...SUN.flatMap((value, lane) => [2, value, BLACK[lane], 128 + 6, BLACK[lane]])],
  ];
  const files = {
    flat: hdr('-Y 2 +X 8', [top, bottom]),
    runs: hdr('-Y 2 +X 8', runs, '#?RGBE\n# Made in Zürich\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n'),
    'old runs': hdr('-Y 2 +X 8', [DIM, [1, 1, 1, 6], LAMP, SUN, BLACK, [1, 1, 1, 6]]),
    reversed: hdr('+Y 2 -X 8', [bottom.toReversed(), top.toReversed()]),
  };
  const data = [Array(7).fill([0.5, 0.25, 0.125, 1]), [8, 12, 4, 1], [65504, 65504, 0, 1], Array(7).fill([0, 0, 0, 1])].flat(2);
  const decode = await bothHosts(files);
  for (const name in files) {
    for (const picture of await decode(name)) expect(picture, name).toMatchObject({ format: 'rgba16float', width: 8, height: 2, data });
  }
});

test('a faulty picture is refused in both hosts, by name and with the cause', async () => {
  const half = (bytes) => bytes.subarray(0, bytes.length - 40);
  const etc1s = await basis(slope(32, 32), { isUASTC: false });
  const uastc = await basis(slope(32, 32), { isUASTC: true, needSupercompression: true });
  const cases = [
    ['empty.png', Buffer.of(), 'unsupported-picture', 'empty'],
    ['words.png', Buffer.from('Not a picture'), 'unsupported-picture', 'not a picture'],
    ['pointer.png', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), 'lfs-pointer', 'git lfs pull'],
    ['cut.png', half(await source(SHEER).png().toBuffer()), 'invalid-file', 'PNG file that is damaged or cut short'],
    ['cut.jpg', half(await source(OPAQUE).jpeg({ quality: 100 }).toBuffer()), 'invalid-file', 'JPEG file that is damaged or cut short'],
    ['cut.webp', half(await source(SHEER).webp().toBuffer()), 'invalid-file', 'WEBP file that is damaged or cut short'],
    ['print.jpg', await source(OPAQUE).toColourspace('cmyk').jpeg().toBuffer(), 'unsupported-picture', 'CMYK'],
    ['gif.png', await source(OPAQUE).gif().toBuffer(), 'unsupported-picture', 'GIF'],
    ['scan.tif', await source(OPAQUE).tiff().toBuffer(), 'unsupported-picture', 'TIFF'],
    ['huge.png', png(0, 8, () => [0], {}, [60_000, 60_000]), 'picture-too-large', '60000x60000'],
    ['huge.hdr', hdr('-Y 1 +X 8193', []), 'picture-too-large', '8193x1'],
    ['huge.ktx2', rewriteKtx2(etc1s, 'pixelWidth', 16384), 'picture-too-large', '16384x32'],
    ['cut.hdr', hdr('-Y 8192 +X 8192', [1, 2, 3, 128]), 'invalid-file', 'cut short'],
    ['torn.hdr', hdr('-Y 1 +X 8', [2, 2, 0, 8, 128 + 9, 0]), 'invalid-file', 'damaged'],
    ['xyz.hdr', hdr('-Y 1 +X 1', [1, 2, 3, 128], '#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n'), 'invalid-file', 'XYZ'],
    ['cut.ktx2', half(etc1s), 'invalid-file', 'damaged or cut short'],
    ['torn.ktx2', Buffer.from(uastc).fill(255, uastc.length - 200), 'invalid-file', 'damaged or cut short'],
    ['cube.ktx2', rewriteKtx2(plainKtx2(OPAQUE), 'faceCount', 6), 'unsupported-picture', 'cube map'],
    ['bc1.ktx2', rewriteKtx2(plainKtx2(OPAQUE), 'vkFormat', 131), 'unsupported-picture', 'Vulkan format 131'],
  ];
  const decode = await bothHosts(Object.fromEntries(cases));
  for (const [name, , code, cause] of cases) {
    for (const refusal of await decode(name)) {
      expect.soft(refusal.code, name).toBe(code);
      expect.soft(refusal.message).toMatch(new RegExp(`^${name}: .*${cause}`));
    }
  }
});
