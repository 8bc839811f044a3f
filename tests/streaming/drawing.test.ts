import { InRoom, KeepResident, residencyOf, Streaming, streamingPlugin, Transform, teleport, untilLoaded } from 'transom-engine';
import { expect, test } from 'vitest';
import { losable } from '../device/fixture.ts';
import { everyFeature, furnished } from '../device/scene.ts';
import { middle, rgb } from '../render/pictures.ts';

test('a released room holds nothing on the GPU, shows as its background, and comes back pixel for pixel', async () => {
  const { app, world, picture, frame, reported, allocated, warnings } = await losable({ plugins: [everyFeature(), streamingPlugin] });
  world.configure(Streaming, { hops: 1, spareBytes: 0 });
  const { near, far, eye } = furnished(world, { lively: false });
  const [before, pose] = [await picture(), world.get(eye, Transform)];
  const full = reported();

  teleport(world, eye, { room: null });
  for (const _ of 'ab') await frame();
  expect([near, far].map((room) => residencyOf(world, room))).toEqual(['released', 'released']);
  expect(reported()).toEqual(allocated());
  expect(reported().gpuHandles).toBeLessThan(full.gpuHandles - 5);

  const keeper = world.spawn(InRoom(near), KeepResident);
  await untilLoaded(app);
  world.despawn(keeper);
  teleport(world, eye, { room: near, ...pose });
  // The frame is drawn at once, before the far room has had a turn in which to load.
  const waiting = await picture();
  expect(middle(waiting).map((lane, i) => Math.abs(lane - rgb('#803020')[i]) < 12)).toEqual([true, true, true]);
  await untilLoaded(app);
  expect([await picture(), reported(), warnings]).toEqual([before, full, []]);
});
