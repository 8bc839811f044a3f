import { Aperture, InRoom, link, Transform, ViewBudget, yaw } from 'transom-engine';
import { expect, test } from 'vitest';
import { ViewCosts } from '../../hosts/editor/panels/debug/view-costs.ts';
import { reportViews } from '../../hosts/editor/panels/debug/view-rows.ts';
import { box, PLAIN, stage } from './fixture.ts';

test("the editor charges each view with its own room's meshes, and a refused one with nothing", async () => {
  const { world, room, eye, frame, stats } = await stage(PLAIN);
  const rooms = [room(), room(), room(), room()];
  eye(rooms[0]);
  for (const [i, one] of rooms.entries()) {
    for (let count = 0; count <= i; count++) world.spawn(InRoom(one), box([count / 10, 0, -1], [0.05, 0.05, 0.05], '#ffffff'));
    const beyond = rooms[i + 1];
    const ahead = world.spawn(InRoom(one), Transform({ position: [0, 0, -2] }), Aperture({ width: 2 }));
    if (beyond) link(world, ahead, world.spawn(InRoom(beyond), Transform({ rotation: yaw(Math.PI) }), Aperture({ width: 2 })));
  }
  world.configure(ViewBudget, { maxDepth: 2 });
  const costs = new ViewCosts(world);
  for (let i = 0; i < 2; i++) await frame();
  const { rows, total, rest } = reportViews(world, costs);
  expect(rows.map(({ depth, cost, refusal }) => [depth, cost?.instances ?? refusal])).toEqual([
    [0, 1],
    [1, 2],
    [2, 3],
    [3, 'too-deep'],
  ]);
  expect(rows[2].cost.triangles).toBe(3 * rows[0].cost.triangles);
  // All that is no view's is the pass that tone maps.
  expect([total.drawCalls, rest]).toEqual([stats.drawCalls, { drawCalls: 1, instances: 0, triangles: 0 }]);
  costs.stop();
  await frame();
  expect(reportViews(world, costs).rest).toBeUndefined();
});
