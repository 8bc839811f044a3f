// What the shaders are left to test of each beam's apertures. The pictures that come of it are in light.test.ts.
import { Aperture, InRoom, link, query, Room, Transform } from 'transom-engine';
import { expect, test } from 'vitest';
import { transom } from '../../bench/engines/transom.mjs';
import { corridor } from '../../bench/scenes/corridor.mjs';
import { standInDevice } from '../../bench/stand-in.mjs';
import { GateWriter } from '../../systems/render/lights/gate-writer.ts';
import { LightGrids } from '../../systems/render/lights/upload-lights.ts';

/** For each beam of the room in sight: how many gates matter inside its walls, and how many of them are windows. */
function listsIn(world) {
  const [grid] = world.resource(LightGrids).values();
  const writer = new GateWriter({ reserve() {}, floats: new Float32Array(4096), words: new Uint32Array(4096) });
  return grid.beams.map((beam) => {
    const bounds = new Uint32Array(4);
    writer.addLists(beam, grid, bounds, 0);
    return { hops: beam.hops, inner: bounds[2] - bounds[1], windows: bounds[3] - bounds[2] };
  });
}

test('in a looped corridor a lamp has no gate to test, and its image one window, until a door has its back to them', async () => {
  const scene = corridor(2);
  scene.rooms[0].things = [];
  const { app, frame } = await transom(standInDevice(), scene, { size: { width: 8, height: 8 }, crossesPortals: true });
  const { world } = app;
  frame();
  expect(listsIn(world)).toHaveLength(40);
  for (const { hops, inner, windows } of listsIn(world)) expect([inner, windows]).toEqual(hops > 0 ? [1, 1] : [0, 0]);

  const door = (room) => world.spawn(InRoom(room), Aperture({ width: 1, height: 1 }), Transform({ position: [0, 0, -4] }));
  link(world, door(world.query(query(Room)).first), door(world.spawn(Room)));
  frame();
  const lamps = listsIn(world).filter(({ hops }) => hops === 0);
  expect(lamps.map(({ inner }) => inner)).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
});
