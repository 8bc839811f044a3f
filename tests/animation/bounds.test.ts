import fc from 'fast-check';
import {
  Animator,
  Aperture,
  Bone,
  changed,
  combine,
  DrawnTransform,
  FixedUpdate,
  geometry,
  link,
  Mesh,
  Morph,
  pitch,
  query,
  Skin,
  Straddling,
  skeleton,
  Time,
  Transform,
  Traveler,
  yaw,
} from 'transom-engine';
import { expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { Bounds } from '../../components/mesh.ts';
import { Deformations, Deformed } from '../../systems/animation/deformation.ts';
import { column, deformedOnCpu, figure, RADIUS } from './figure.ts';
import { about, animationApp } from './fixture.ts';

/** How far the furthest vertex is outside the bounds, and how far the furthest side of the box is from any vertex. */
function gapsOf(world, parts) {
  const intoMesh = mat4d.inverse(world.get(parts.body, DrawnTransform).matrix);
  const { centre, halfSize, radius } = world.get(parts.body, Bounds);
  const { positions } = deformedOnCpu(world, parts);
  const points = Array.from({ length: positions.length / 3 }, (_, i) =>
    vec3d.subtract(vec3d.transformMat4(positions.slice(i * 3, i * 3 + 3), intoMesh), centre),
  );
  const gaps = [0, 1, 2].flatMap((c) => [1, -1].map((sign) => halfSize[c] - Math.max(...points.map((point) => sign * point[c]))));
  return { outside: Math.max(-Math.min(...gaps), ...points.map((point) => vec3d.length(point) - radius)), slack: Math.max(...gaps) };
}

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((hundredths) => hundredths / 100);
const three = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max));
const rotation = three(-3, 3).map(([a, b]) => combine(yaw(a), pitch(b)));
const pose = fc.record({ position: three(-2, 2), rotation, scale: three(0.5, 1.5) });

test('the bounds hold the mesh in any pose and at any weights, wherever its own entity is', async () => {
  const { app, world } = await animationApp();
  const parts = figure(world, Transform);
  world.remove(parts.rig, Animator);
  const poses = fc.array(pose, { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(poses, three(-2, 2), (poses, weights) => {
      for (const [i, entity] of [parts.rig, parts.body, ...parts.bones].entries()) world.set(entity, Transform, poses[i]);
      world.set(parts.node, Morph, { weights });
      app.update(0);
      expect(gapsOf(world, parts).outside).toBeLessThan(1e-4);
    }),
  );
});

test('they follow a bow closely, in the same frame', async () => {
  const kind = column(12);
  const { app, world } = await animationApp();
  const parts = figure(world, Transform, { time: 0, kind });
  world.remove(parts.node, Bone);
  world.set(parts.rig, Animator, { speed: 1 });
  for (let frame = 0; frame < 4; frame++) {
    app.update(0.25);
    const { outside, slack } = gapsOf(world, parts);
    expect(outside).toBeLessThan(1e-5);
    // A joint’s box reaches to the next joint, and its corners stand out from the round body.
    expect(slack).toBeLessThan(kind.gap + RADIUS * (Math.SQRT2 - 1));
  }
});

test('a figure straddles a portal when it bows into it, though it has not moved', async () => {
  const { app, world } = await animationApp();
  const door = (x) => world.spawn(Aperture({ width: 2, height: 3 }), Transform({ position: [x, 1, 0] }));
  link(world, door(0), door(10));
  const { rig, lantern } = figure(world, [Transform({ position: [0, 0, 0.8] }), Traveler]);
  world.despawn(lantern);
  const straddles = [0, 1, 0].map((time) => {
    world.set(rig, Animator, { time });
    app.update();
    return world.has(rig, Straddling);
  });
  expect(straddles).toEqual([false, true, false]);
});

test('a figure that is carried along in one pose, far from the origin, is not deformed again', async () => {
  const { app, world } = await animationApp();
  const { rig } = figure(world, Transform);
  app.addSystems(FixedUpdate, (world) => {
    const { elapsed } = world.resource(Time);
    world.set(rig, Transform, { position: [3e5 + elapsed, 2, elapsed], rotation: yaw(elapsed), scale: [0.5, 0.5, 0.5] });
  });
  const Reshaped = query(changed(Deformed));
  const reshaped = (world) => world.query(Reshaped).length;
  const counts = [0, 1, 2, 3, 4, 5].map((frame) => {
    if (frame === 4) world.set(rig, Animator, { time: 0.999 });
    app.update(0.03);
    return world.run(reshaped);
  });
  expect(counts).toEqual([1, 0, 0, 0, 1, 0]);
});

test('a mesh with no skin is morphed alone, and with no morph either is at rest again', async () => {
  const { app, world } = await animationApp();
  const { rig, node, body } = figure(world, Transform, { time: 0 });
  world.remove(rig, Animator);
  world.remove(body, Skin);
  world.set(node, Morph, { weights: [0, 1] });
  app.update();
  expect(world.get(body, Bounds)).toMatchObject({ centre: about([0.2, 0.8, 0]), halfSize: about([0.36, 0.8, 0.16]) });
  world.remove(node, Morph);
  app.update();
  expect(world.get(body, Bounds)).toMatchObject({ centre: about([0, 0.8, 0]), halfSize: about([0.16, 0.8, 0.16]) });
  expect(world.resource(Deformations).size).toBe(0);
});

test('weights that do not add up to 1, and rubbish in joints that have none, give the same bounds', async () => {
  const { app, world, warnings } = await animationApp();
  const clean = column();
  const weights = clean.geometry.weights.map((weight) => weight * 0.9);
  const joints = clean.geometry.joints.map((joint, i) => (weights[i] === 0 ? 255 : joint));
  const bodies = [clean, { ...clean, geometry: geometry({ ...clean.geometry, weights, joints }) }].map(
    (kind) => figure(world, Transform, { kind }).body,
  );
  app.update();
  const { centre, halfSize } = world.get(bodies[0], Bounds);
  expect(world.get(bodies[1], Bounds)).toMatchObject({ centre: about(centre), halfSize: about(halfSize) });
  expect(warnings).toEqual([]);
});

test.each([
  ['no bone called "spine2"', (world, { bones }) => world.remove(bones[2], Bone)],
  ['skeleton has 2 bones', (world, { body }) => world.set(body, Skin, { skeleton: skeleton({ bones: ['spine0', 'spine1'] }) })],
  ['no joints', (world, { body }) => world.set(body, Mesh, { geometry: geometry({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }) })],
])('a skin that cannot be bound is one warning: %s', async (words, spoil) => {
  const { app, world, warnings } = await animationApp();
  const parts = figure(world, Transform);
  app.update();
  spoil(world, parts);
  app.update();
  app.update();
  expect(warnings).toMatchObject([{ code: 'unbound-skin', entity: parts.body, message: expect.stringContaining(words) }]);
});
