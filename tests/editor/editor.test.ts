import { Aperture, Material, Name, physicsPlugin, Time, Transform } from 'transom-engine';
import { expect, test } from 'vitest';
import { editing } from './fixture.ts';

test('an edit reaches the same entity, through a change of name too, and undo and redo follow it', async () => {
  const { editor, world, idOf, entityOf, settle } = await editing();
  const [id, crate] = [idOf('crate'), entityOf('crate')];
  editor.edit('paint', (document) => document.with(id, ['Material', 'color'], '#ff0000').with(id, ['name'], 'chest'));
  await settle();
  expect([world.get(crate, Material).color, world.get(crate, Name).value, entityOf('chest')]).toEqual(['#ff0000', 'chest', crate]);
  editor.undo();
  await settle();
  expect([world.get(crate, Name).value, editor.history.redoLabel.value]).toEqual(['crate', 'paint']);
  editor.redo();
  await settle();
  expect(world.get(crate, Material).color).toBe('#ff0000');
});

test('a level that is halfway to right is shown with its errors, and without what no world could hold', async () => {
  const { editor, world, idOf, entityOf, settle } = await editing();
  const codes = () => editor.live.verdict.value.errors.map(({ code }) => code);
  editor.edit('widen', (document) => document.with(idOf('far'), ['Aperture', 'width'], 3));
  await settle();
  expect([codes(), world.get(entityOf('far'), Aperture).width]).toEqual([['unequal-proportions'], 3]);
  editor.edit('widen', (document) => document.with(idOf('far'), ['Aperture', 'width'], -1));
  await settle();
  expect([codes(), world.get(entityOf('far'), Aperture).width]).toEqual([['invalid-value'], 1]);
  editor.undo();
  editor.undo();
  await settle();
  expect([codes(), world.get(entityOf('far'), Aperture).width]).toEqual([[], 1]);
});

test('a preview that comes to no edit is taken back', async () => {
  const { editor, world, entityOf } = await editing();
  for (const x of [1, 2]) editor.live.previews.show(entityOf('crate'), Transform, { position: [x, 0, 0] });
  expect(editor.edit('move', (document) => document)).toBe(false);
  expect(world.get(entityOf('crate'), Transform).position).toEqual([0, 2, 10]);
});

test('time passes only in play, and stopping goes back to the edited level with the edits made during it', async () => {
  const { app, editor, world, idOf, entityOf, settle } = await editing(undefined, physicsPlugin);
  expect(world.resource(Time).steps).toBe(0);
  await editor.play();
  for (let step = 0; step < 30; step++) app.update();
  expect(world.get(entityOf('crate'), Transform).position[1]).toBeLessThan(1);
  editor.edit('close', (document) => document.with(idOf('near'), ['Aperture', 'open'], false));
  await settle();
  world.despawn(entityOf('crate'));
  const litter = world.handle(world.spawn(Transform));
  await editor.stop();
  await settle();
  expect(world.get(entityOf('crate'), Transform).position).toEqual([0, 2, 10]);
  expect([world.get(entityOf('near'), Aperture).open, litter.entity, editor.notice.value]).toEqual([false, null, null]);
  editor.edit('lift', (document) => document.with(idOf('crate'), ['Transform', 'position'], [0, 3, 10]));
  await settle();
  expect(world.get(entityOf('crate'), Transform).position).toEqual([0, 3, 10]);
});
