import { Hidden, Interior, Text, Transform, textPlugin, Warn, yaw } from 'transom-engine';
import { expect, test, vi } from 'vitest';
import { Typesetting } from '../../systems/text/typesetter.ts';
import { box, PLAIN, stage } from '../render/fixture.ts';
import { count, crop, differences, pixel } from '../render/pictures.ts';
import { blackboard, inkIn } from './fixture.ts';

test('an edge is sharp however close, and small text keeps its weight as it drifts', async () => {
  const { world, write, picture } = await blackboard();
  const sign = write({ text: 'I', size: 12 });
  const close = await picture();
  const row = Array.from({ length: close.width }, (_, x) => pixel(close, x, 32)[0]);
  expect(row.filter((red) => red === 255).length).toBeGreaterThan(20);
  expect(row.filter((red) => red > 0 && red < 255).length).toBeLessThanOrEqual(2);

  world.set(sign, Text, { text: 'illicit', size: 1 });
  const inkPerEm = inkIn(await picture());
  const size = 0.15;
  world.set(sign, Text, { size });
  for (const pixels of [0, 0.25, 0.5, 0.75]) {
    world.set(sign, Transform, { position: [pixels / 32, pixels / 32, 0] });
    const share = inkIn(await picture()) / (inkPerEm * size ** 2);
    expect(Math.abs(share - 1), `moved ${pixels} pixels`).toBeLessThan(0.1);
  }
});

test('its fields show', async () => {
  const { world, hall, write, picture } = await blackboard();
  const sign = write({ text: 'H', size: 1.5, weight: 700, color: '#c08040' });
  const plain = await picture();
  expect(count(plain, '#c08040')).toBeGreaterThan(150);

  world.set(sign, Text, { outlineWidth: 0.1, outlineColor: '#2040ff' });
  const outlined = await picture();
  expect(count(outlined, '#2040ff')).toBeGreaterThan(300);
  expect(count(outlined, '#c08040')).toBe(count(plain, '#c08040'));

  world.set(sign, Text, { outlineWidth: 0, opacity: 0.5 });
  expect(inkIn(await picture()) / inkIn(plain)).toBeCloseTo(0.5, 1);
  world.set(sign, Text, { opacity: 1, unlit: false });
  expect(inkIn(await picture())).toBe(0);

  world.set(sign, Text, { unlit: true, anchor: [0, 1] });
  const cornered = await picture();
  expect(inkIn(cornered)).toBeGreaterThan(20);
  expect(inkIn(crop(cornered, 48, 0, 48, 32))).toBeCloseTo(inkIn(cornered));

  world.set(sign, Text, { anchor: [0.5, 0.5] });
  world.set(sign, Transform, { rotation: yaw(Math.PI) });
  expect(inkIn(await picture())).toBe(0);
  world.set(sign, Text, { doubleSided: true });
  expect(inkIn(await picture()) / inkIn(plain)).toBeCloseTo(1, 1);

  world.set(sign, Transform, { rotation: yaw(0) });
  world.add(hall, box([0, 0, -0.1], [9, 9, 0.2], '#000000'));
  expect(differences(await picture(), plain), 'on a wall in its plane').toBe(0);
  world.add(sign, Hidden);
  expect(inkIn(await picture())).toBe(0);
});

test('it is set only when its letters change, and leaves nothing behind', async () => {
  const { world, write, frame, picture, stats } = await blackboard();
  const held = () => [world.vacancies, stats.pictureBytes, stats.geometryBytes];
  const set = vi.spyOn(world.resource(Typesetting), 'set');
  await frame();
  const empty = held();
  const counter = write({ text: '100', size: 1 });
  const first = await picture();
  const one = held();
  for (let score = 140; score >= 100; score--) {
    world.set(counter, Text, { text: String(score) });
    await frame();
  }
  expect(held()).toEqual(one);

  set.mockClear();
  world.set(counter, Text, { color: '#ff0000', size: 2 });
  await frame();
  await frame();
  expect(stats.uploadedBytes).toBe(0);
  world.set(counter, Text, { color: '#ffffff', size: 1 });
  world.add(counter, Interior({ floor: null, walls: null, ceiling: null }));
  expect(differences(await picture(), first), 'beside an Interior').toBe(0);
  world.remove(counter, Interior);
  expect(differences(await picture(), first), 'once that has gone').toBe(0);
  expect(set).not.toHaveBeenCalled();

  const warnings = [];
  world.insertResource(Warn, ({ code }) => warnings.push(code));
  for (const takeAway of [
    () => world.set(counter, Text, { text: '' }),
    () => world.set(counter, Text, { size: 1e-30, wrapWidth: 1e18, align: 'left' }),
    () => world.remove(counter, Text),
  ]) {
    world.add(counter, Text({ text: '100', size: 1 }));
    expect(differences(await picture(), first)).toBe(0);
    takeAway();
    expect(inkIn(await picture())).toBe(0);
  }
  expect(warnings).toEqual(['text-too-large']);
  world.despawn(counter);
  await frame();
  await frame();
  expect(held()).toEqual(empty);
});

test('an App with no canvas is told how to get one', async () => {
  const { app } = await stage(PLAIN);
  await expect(app.addPlugins(textPlugin)).rejects.toMatchObject({ code: 'no-canvas', fix: expect.stringContaining('nodeFiles') });
});
