import { Animator, geometry, Material, Mesh, Morph, picture, pitch, Skin, Transform, Warn, yaw } from 'transom-engine';
import { expect, onTestFinished, test, vi } from 'vitest';
import { differences } from '../render/pictures.ts';
import { column, deformedOnCpu } from './figure.ts';
import { studio } from './studio.ts';

const COLUMN = column();

const columnWith = (lists) => ({ ...COLUMN, geometry: geometry({ ...COLUMN.geometry, ...lists }) });

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test('a playing figure is drawn as the formulas of glTF deform it, in the same frame', async () => {
  const { world, model, expectDrawnAs } = await studio();
  const parts = model({ time: 0 }, { rotation: yaw(0.3), scale: [1, 1.1, 0.9] });
  world.set(parts.body, Transform, { position: [5, 0, 2], rotation: pitch(1), scale: [2, 3, 2] });
  let former = await expectDrawnAs(parts);
  world.set(parts.rig, Animator, { speed: 2 });
  for (let frame = 0; frame < 2; frame++) {
    const image = await expectDrawnAs(parts, undefined, 0.25);
    expect(differences(image, former)).toBeGreaterThan(200);
    former = image;
  }
});

test('tangents turn with the skin, so a normal map does', async () => {
  const { world, picture: draw, model, expectDrawnAs } = await studio();
  const parts = model();
  const smooth = await draw();
  world.set(parts.body, Material, { normalMap: { image: picture({ width: 1, height: 1, data: Uint8Array.of(200, 200, 200, 255) }) } });
  expect(differences(await expectDrawnAs(parts), smooth)).toBeGreaterThan(100);
});

test('a mesh with no normals stays flat, though its targets have some', async () => {
  const { world, model, expectDrawnAs } = await studio();
  const parts = model();
  await expectDrawnAs(parts);
  const flat = { ...deformedOnCpu(world, parts), normals: undefined, tangents: undefined };
  world.set(parts.body, Mesh, { geometry: columnWith({ normals: undefined, tangents: undefined }).geometry });
  await expectDrawnAs(parts, () => flat);
});

test('weights that do not add up to 1, and stray joints with none, give the picture of clean ones', async () => {
  const { world, model, expectDrawnAs } = await studio();
  const parts = model();
  const clean = await expectDrawnAs(parts);
  const { joints, weights } = COLUMN.geometry;
  const sloppy = columnWith({
    weights: weights.map((weight) => weight * 0.8),
    joints: joints.map((joint, i) => (weights[i] ? joint : 255)),
  });
  const lists = deformedOnCpu(world, parts);
  world.set(parts.body, Mesh, { geometry: sloppy.geometry });
  expect(differences(await expectDrawnAs(parts, () => lists), clean)).toBe(0);
});

test('a mesh with no skin is morphed by any of its many targets', async () => {
  const { world, model, expectDrawnAs } = await studio();
  const [belly, nose] = COLUMN.geometry.targets;
  const targets = [nose, {}, { normals: belly.normals }, nose, {}, belly];
  const parts = model({ time: 0, kind: columnWith({ targets }) });
  const skin = Skin(world.get(parts.body, Skin));
  const rest = await expectDrawnAs(parts);
  world.remove(parts.rig, Animator);
  world.set(parts.node, Morph, { weights: [0.2, 1, -0.5, 0.4, 0, 1.5] });
  const lists = deformedOnCpu(world, parts);
  world.remove(parts.body, Skin);
  expect(differences(await expectDrawnAs(parts, () => lists), rest)).toBeGreaterThan(200);
  world.set(parts.body, Mesh, { geometry: columnWith({ targets, joints: undefined, weights: undefined }).geometry });
  await expectDrawnAs(parts, () => lists);
  world.remove(parts.node, Morph);
  expect(differences(await expectDrawnAs(parts, () => COLUMN.geometry), rest)).toBe(0);
  world.add(parts.body, Mesh({ geometry: COLUMN.geometry }), skin);
  world.set(parts.bones[1], Transform, { rotation: pitch(-1) });
  world.add(parts.node, Morph);
  expect(differences(await expectDrawnAs(parts), rest)).toBeGreaterThan(200);
});

test('figures of one geometry keep their own poses, and one that takes the id of another inherits nothing', async () => {
  const { world, frame, picture: draw, model, expectDrawnAs } = await studio();
  const first = model({ time: 0.2 });
  const unseen = model({ time: 1 }, { position: [9, 0, 0] });
  await expectDrawnAs(first);
  for (const { rig } of [first, unseen]) world.despawn(rig);
  await frame();
  const empty = await draw();
  const heirs = Array.from({ length: 3 }, (_, i) => model({ time: 0.6, kind: column(7) }, { position: [i * 9, 0, 0] }));
  expect(heirs.flatMap(({ rig, bones, node, body }) => [rig, ...bones, node, body])).toContain(first.body);
  expect(differences(await expectDrawnAs(heirs[0]), empty)).toBeGreaterThan(200);
});

test('any number of figures take one more pass, and none while they keep their pose', async () => {
  const { world, device, frame, stats, model } = await studio();
  await frame();
  const { passes } = stats;
  const compilers = ['createShaderModule', 'createComputePipeline', 'createComputePipelineAsync'].map((name) => spyOn(device, name));
  const rigs = [0, 0.1, 0.2].map((time) => model({ time }).rig);
  await frame();
  const makers = ['createBuffer', 'createBindGroup'].map((name) => spyOn(device, name));
  for (const rig of rigs) world.set(rig, Animator, { speed: 1 });
  await frame(0.1);
  expect(stats.passes).toBe(passes + 1);
  for (const rig of rigs) world.set(rig, Animator, { speed: 0 });
  await frame(0.1);
  await frame(0.1);
  expect(stats).toMatchObject({ passes, uploadedBytes: 0 });
  world.set(rigs[0], Transform, { position: [0.3, 0.1, -0.2], rotation: yaw(1) });
  await frame(0.1);
  expect(stats.passes).toBe(passes);
  for (const spy of [...compilers, ...makers]) expect(spy).not.toHaveBeenCalled();
});

test('joints and targets are shared, and every buffer is freed with its last user or with the App', async () => {
  const { app, world, device, frame, stats, model } = await studio();
  await frame();
  const made = spyOn(device, 'createBuffer');
  const freed = spyOn(GPUBuffer.prototype, 'destroy');
  const live = () => made.mock.results.map(({ value }) => value).filter((buffer) => !freed.mock.contexts.includes(buffer));
  async function labels() {
    await frame();
    const buffers = live().filter(({ usage }) => !(usage & GPUBufferUsage.UNIFORM)); // Those are the material's.
    expect(stats.geometryBytes).toBe(buffers.reduce((sum, { size }) => sum + size, 0));
    return buffers.map(({ label }) => label);
  }
  const [shared, own] = [
    ['vertices', 'indices', 'joints and morph targets'],
    ['pose', 'posed vertices'],
  ];
  const [first, second] = [model(), model()];
  expect(await labels()).toEqual([...shared, ...own, ...own]);
  world.despawn(first.rig);
  expect(await labels()).toEqual([...shared, ...own]);
  world.remove(second.body, Mesh);
  expect(await labels()).toEqual([]);
  model();
  expect(await labels()).toEqual([...shared, ...own]);
  app.dispose();
  expect(live()).toEqual([]);
});

test('a mesh with more targets than the GPU can bind is one warning, and is drawn at rest', async () => {
  const { world, device, model, expectDrawnAs } = await studio();
  const warnings = [];
  world.insertResource(Warn, (fault) => warnings.push(fault));
  const count = Math.ceil(device.limits.maxStorageBufferBindingSize / COLUMN.geometry.positions.byteLength / 2);
  const parts = model({ time: 0, kind: columnWith({ targets: Array(count).fill(COLUMN.geometry.targets[0]).fill({}, 1) }) });
  world.set(parts.rig, Animator, { speed: 1 });
  for (let frame = 0; frame < 2; frame++) await expectDrawnAs(parts, () => COLUMN.geometry, 0.25);
  expect(warnings).toMatchObject([{ code: 'mesh-too-large', entity: parts.body }]);
});
