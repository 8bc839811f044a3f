// Layout, distances and colours, with no GPU. Nothing here depends on which fonts the machine has, beyond one for Latin.
import { createCanvas } from '@napi-rs/canvas';
import { App, checkLevel, corePlugins, Text, textPlugin } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { breakLines } from '../../systems/text/break-lines.ts';
import { distanceField } from '../../systems/text/distance-field.ts';
import { cssFont } from '../../systems/text/font.ts';
import { layOut } from '../../systems/text/lay-out.ts';
import { rasterise } from '../../systems/text/rasterise.ts';
import { planSheet } from '../../systems/text/sheet.ts';
import { Typesetter } from '../../systems/text/typesetter.ts';

const segmenters = { words: new Intl.Segmenter('en', { granularity: 'word' }), graphemes: new Intl.Segmenter('en') };
const newPen = () => createCanvas(1, 1).getContext('2d');
const valuesOf = (values) => ({ ...Text.defaults, size: 1, ...values });
const linesOf = (values) => layOut(newPen(), segmenters, valuesOf(values));

describe('breaking', () => {
  test.each([
    ['at spaces', 'one two three four', 9, ['one two', 'three', 'four']],
    ['after a hyphen, and not after a minus', 'well-kept is -40', 6, ['well-', 'kept', 'is -40']],
    ['never at a no-break space', 'it is 10\u00a0km', 9, ['it is', '10\u00a0km']],
    ['with punctuation kept by its word', 'say (this), now', 8, ['say', '(this),', 'now']],
    ['between Japanese words, with no stop or bracket stranded', '猫である。「名前」', 4, ['猫で', 'ある。', '「名前」']],
    ['between Thai words', 'ภาษาไทยง่าย', 5, ['ภาษา', 'ไทย', 'ง่าย']],
    ['a long word, but no cluster in it', 'e\u0301e\u0301e\u0301', 2, ['e\u0301e\u0301', 'e\u0301']],
    ['between emoji, and never inside one', '👩‍🚀🇯🇵👩‍🚀', 1, ['👩‍🚀', '🇯🇵', '👩‍🚀']],
  ])('%s', (_, paragraph, most, lines) => {
    expect(breakLines(paragraph, (run) => [...segmenters.graphemes.segment(run)].length <= most, segmenters)).toEqual(lines);
  });
});

describe('layout', () => {
  test('any newline starts a paragraph, and markup is only text', () => {
    const lines = linesOf({ text: '<b>a</b>\r\n\r\n&amp;\tb\rc\0', lineHeight: 2 });
    expect(lines.map(({ text }) => text)).toEqual(['<b>a</b>', '&amp; b', 'c']);
    expect(lines.map(({ y }) => y - lines[0].y)).toEqual([0, expect.closeTo(4), expect.closeTo(6)]);
  });

  test('the first letter of a paragraph gives its direction, and "start" follows that', () => {
    const values = { text: '12 שלום abc\n(abc) مرحبا', align: 'start', wrapWidth: 20, anchor: [0, 0] };
    const [hebrew, latin] = linesOf(values);
    expect([hebrew.direction, latin.direction]).toEqual(['rtl', 'ltr']);
    expect(latin.x).toBe(0);
    expect(hebrew.x + hebrew.ink.left + hebrew.ink.width).toBeCloseTo(20, 0);
    expect(linesOf({ ...values, direction: 'ltr' })[0].x).toBe(0);
  });

  test('the anchor moves the block by its width and height, and wrapping is in metres', () => {
    const values = { text: 'word '.repeat(12), size: 0.5, wrapWidth: 4, align: 'left' };
    const [from, to] = [0, 1].map((share) => linesOf({ ...values, anchor: [share, share] }));
    expect(from.length).toBeGreaterThan(2);
    for (const { x, ink } of from) expect(x + ink.left + ink.width).toBeLessThan(8.1);
    expect([from[0].x - to[0].x, from[0].y - to[0].y]).toEqual([8, expect.closeTo(from.length * 1.25)]);
  });

  test('a family is taken however it is quoted', () => {
    const font = ` Press Start 2P, 'Noto Sans' ,"x; y\\",, Serif`;
    expect(cssFont(valuesOf({ font }))).toBe('normal 400 64px "Press Start 2P", "Noto Sans", "x; y", serif, sans-serif');
  });
});

describe('pictures', () => {
  test('distances from a disc are right to a small part of a texel', () => {
    const [side, radius, reach] = [64, 17.3, 8];
    const depthAt = (x, y) => radius - Math.hypot(x - 31.2, y - 32.6);
    const within = Array.from({ length: 256 }, (_, i) => [((i % 16) - 7.5) / 16, ((i >> 4) - 7.5) / 16]);
    const places = Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)]);
    const coverage = Uint8ClampedArray.from(places, ([x, y]) => within.filter(([dx, dy]) => depthAt(x + dx, y + dy) > 0).length);
    const distances = distanceField(coverage, side, reach);
    const errors = places.map(([x, y], at) => Math.abs(distances[at] - Math.min(Math.max(depthAt(x, y), -reach), reach)));
    expect(Math.max(...errors)).toBeLessThan(0.1);
  });

  test('a line longer than the sheet is cut into tiles that agree where they overlap', () => {
    const values = valuesOf({ text: 'HMW'.repeat(25) });
    const sheet = planSheet(linesOf(values), 0.1);
    const { coverage } = rasterise(newPen(), sheet, values);
    const [first, second] = sheet.tiles;
    const strip = (x, y) =>
      Array.from({ length: first.height * 16 }, (_, at) => coverage[(y + (at >> 4)) * sheet.width + x - 8 + (at % 16)]);
    const [end, start] = [strip(first.x + first.width, first.y), strip(second.x, second.y)];
    expect(second.left).toBe(first.left + first.width);
    expect(Math.max(...end)).toBe(255);
    expect(Math.max(...end.map((cover, at) => Math.abs(cover - start[at])))).toBeLessThan(32);
  });

  test('a glyph that ignores the ink goes to the emoji, its black parts too, and plain text has none', () => {
    const pen = newPen();
    pen.fillText = () =>
      [pen.fillStyle, '#ff8000', '#000000'].forEach((ink, i) => void Object.assign(pen, { fillStyle: ink }).fillRect(i * 20, -20, 20, 20));
    const values = valuesOf({ text: 'MMM' });
    const sheet = planSheet(linesOf(values), 0);
    const { coverage, emoji } = rasterise(pen, sheet, values);
    const [{ x, y, left, top }] = sheet.tiles;
    const texels = [10, 30, 50].map((along) => (y - top - 10) * sheet.width + x - left + along);
    expect(texels.map((at) => [coverage[at], ...emoji.subarray(at * 4, at * 4 + 4)])).toEqual([
      [255, 0, 0, 0, 0],
      [0, 255, 128, 0, 255],
      [0, 0, 0, 0, 255],
    ]);
    expect(rasterise(newPen(), sheet, values).emoji).toBeUndefined();
  });
});

describe('limits', () => {
  test('the longest text fits a picture that any GPU takes', () => {
    const sheet = planSheet(linesOf({ text: 'W'.repeat(2000), wrapWidth: 0.1 }), 0.25);
    expect(sheet.tiles).toHaveLength(2000);
    expect(Math.max(sheet.width, sheet.height)).toBeLessThanOrEqual(2048);
  });

  test('a longer one is refused, in code and in a level', () => {
    const text = 'a'.repeat(2001);
    const fault = { code: 'invalid-value', field: 'Text.text', fix: expect.stringContaining('at most 2000') };
    expect(() => Text({ text })).toThrow(expect.objectContaining(fault));
    expect(checkLevel(new App().world, { format: 1, entities: [{ Text: { text } }] }).errors).toMatchObject([fault]);
  });

  test('blank text makes nothing, and a block too wide for 32-bit floats is refused', () => {
    const typesetter = new Typesetter(newPen());
    expect(typesetter.set(valuesOf({ text: ' \n\t' }))).toBe('blank');
    expect(typesetter.set(valuesOf({ text: 'a', size: 1e-30, wrapWidth: 1e18, align: 'left' }))).toBe('too-large');
  });

  test('with no renderer, the plugin needs no canvas and makes nothing', async () => {
    const app = await new App().addPlugins(corePlugins, textPlugin);
    app.world.spawn(Text({ text: 'a' }));
    const { vacancies } = app.world;
    app.update();
    expect(app.world.vacancies).toBe(vacancies);
  });
});
