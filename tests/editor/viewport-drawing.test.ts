import { renderPlugin, Screen } from 'transom-engine';
import { ImageSurface } from 'transom-engine/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deviceFor, PLAIN } from '../render/fixture.ts';
import { SKEWED, viewing } from './viewport-fixture.ts';

const SIZE = { width: 160, height: 120 };
const BLACK = { floor: '#000000', walls: '#000000', ceiling: '#000000' };
const DARK = SKEWED.slice(0, 4).map((entity) => (entity.Interior ? { ...entity, Interior: { ...entity.Interior, ...BLACK } } : entity));

async function drawing(entities) {
  const device = await deviceFor(PLAIN);
  const surface = new ImageSurface(device, SIZE);
  onTestFinished(() => surface.destroy());
  const session = await viewing(entities, renderPlugin({ device, surface, samples: 4, precompile: false }), ({ world }) =>
    world.configure(Screen, SIZE),
  );
  await session.bench.picture.ready;
  return { ...session, device, surface };
}

test('overlays show through a portal in their own colour at any exposure, and not through a wall or behind the exit', async () => {
  const blind = (name, InRoom, position, rotation) => ({ name, InRoom, Transform: { position, rotation }, Aperture: { width: 2 } });
  const { app, surface, pixelOf, editor, idOf, settle } = await drawing([
    ...DARK,
    blind('beyond', 'hall', [4, 2, 0], [0, 1, 0, 1]),
    { name: 'eye', InRoom: 'closet', Transform: { position: [0, 1, 2.9] }, Camera: { exposure: 4 } },
  ]);
  const colorsIn = async ([x, y]) => {
    app.update();
    const { data } = await surface.read();
    const at = (row) => (Math.floor(row) * SIZE.width + Math.floor(x)) * 4;
    return [y - 1, y, y + 1].map((row) => [...data.subarray(at(row), at(row) + 3)]).sort((a, b) => b[0] - a[0])[0];
  };
  const [red, green, blue] = await colorsIn(pixelOf('hall', [4, 3, 0]));
  // #ff5fd2, less what tone mapping takes off.
  expect([red > 230, Math.abs(green - 0x5f) < 16, Math.abs(blue - 0xd2) < 24]).toEqual([true, true, true]);
  for (const position of [
    [4, 2, 6],
    [12, 2, 0],
  ]) {
    editor.edit('move', (document) => document.with(idOf('beyond'), ['Transform', 'position'], position));
    await settle();
    expect(Math.max(...(await colorsIn(pixelOf('hall', [position[0], 3, position[2]]))))).toBeLessThan(64);
  }
});

test('a still picture is drawn only now and then, and any change at once', async () => {
  const { app, device, clock, editor, idOf, rig, pointer, pixelOf, bench } = await drawing(SKEWED);
  const submit = vi.spyOn(device.queue, 'submit');
  onTestFinished(() => submit.mockRestore());
  const framesAfter = async (change) => {
    await change();
    await editor.live.settled();
    submit.mockClear();
    for (let frame = 0; frame < 3; frame++) app.update();
    await device.queue.onSubmittedWorkDone();
    return submit.mock.calls.length;
  };
  await framesAfter(() => {});
  const changes = [
    () => rig.camera.look(0.01, 0),
    () => editor.edit('dim', (document) => document.with(idOf('hall'), ['Room', 'ambient'], '#202020')),
    () => pointer.move(pixelOf('closet', [-2, 0.5, -1])),
    () => editor.select([idOf('crate')]),
    () => (clock.seconds += 3),
  ];
  for (const change of changes) expect([await framesAfter(change), await framesAfter(() => {})]).toEqual([1, 0]);
  const rest = bench.picture.keepDrawing();
  expect([await framesAfter(() => {}), await framesAfter(rest)]).toEqual([3, 0]);
  expect(await framesAfter(() => bench.playFromHere())).toBe(3);
});
