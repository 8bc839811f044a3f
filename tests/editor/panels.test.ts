import fc from 'fast-check';
import { Aperture, ChildOf, component, field, Material, physicsPlugin, Transform, ViewBudget, Wire } from 'transom-engine';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { labelOf } from '../../hosts/editor/edits/names.ts';
import { anglesOf, rotationOf } from '../../hosts/editor/panels/inspector/angles.ts';
import { bindComponent, bindSettings } from '../../hosts/editor/panels/inspector/component-binding.ts';
import { bindPortal } from '../../hosts/editor/panels/inspector/portal-binding.ts';
import { preview } from '../../hosts/editor/panels/inspector/preview.ts';
import { addPreset, addRoom, PRESETS } from '../../hosts/editor/panels/presets.ts';
import { Problems } from '../../hosts/editor/panels/problems.ts';
import { TreeState } from '../../hosts/editor/panels/tree/tree-state.ts';
import { levelResources } from '../../systems/levels/level-resources.ts';
import { editing, TWO_ROOMS } from './fixture.ts';

describe('the tree', () => {
  const lines = (tree) => tree.rows.value.map(({ entry, depth }) => ' '.repeat(depth) + entry.key);

  test('lists what each room and parent holds, folds, and filters by name or component', async () => {
    const { editor, idOf } = await editing([...TWO_ROOMS, { name: 'Café', ChildOf: 'crate' }]);
    const tree = new TreeState(editor);
    expect(lines(tree)).toEqual(['closet', ' near', 'hall', ' far', ' crate', '  Café']);
    tree.setOpen(idOf('hall'), false);
    expect(lines(tree)).toEqual(['closet', ' near', 'hall']);
    tree.filter.value = 'cafe\u0301';
    expect(lines(tree)).toEqual(['hall', ' crate', '  Café']);
    tree.filter.value = 'aperture';
    expect(lines(tree)).toEqual(['closet', ' near', 'hall', ' far']);
  });

  test("knows an entity with no name by a component of the game's own", async () => {
    const { editor } = await editing([{ Mesh: {} }, { Mesh: {}, 'game:Coin': {} }]);
    expect(editor.document.value.entries.map(labelOf)).toEqual(['box', 'game:Coin']);
  });

  test('still lists parents that go round in a circle', async () => {
    const { editor } = await editing([{ name: 'a' }, { name: 'b', ChildOf: 'a' }]);
    editor.edit('break', (document) => document.with(1, ['ChildOf'], 'b'));
    expect(lines(new TreeState(editor))).toEqual(['a', ' b']);
  });

  test('is walked and selected from by keys', async () => {
    const { editor, idOf } = await editing();
    const tree = new TreeState(editor);
    for (const key of ['ArrowDown', 'ArrowRight']) tree.press(key, {});
    for (const key of ['ArrowDown', 'ArrowDown']) tree.press(key, { shiftKey: true });
    expect(editor.selection.value).toEqual(['near', 'hall', 'far'].map(idOf));
    for (const key of ['ArrowLeft', 'ArrowLeft']) tree.press(key, {});
    expect([editor.selection.value, lines(tree)]).toEqual([[idOf('hall')], ['closet', ' near', 'hall']]);
  });
});

describe('the inspector', () => {
  const Guard = component('game:Guard', { route: field.list(field.struct({ at: field.vec3(), wait: field.number(1, { min: 0 }) })) });

  async function inspecting(entities) {
    const scene = await editing(entities, (app) => app.register(Guard));
    const entry = (name) => scene.editor.document.value.named(name);
    return {
      ...scene,
      json: (name) => entry(name).json,
      bind: (type, ...names) => bindComponent(scene.world, names.map(entry), type),
      set: (binding, value) => scene.editor.edit('set', binding.change(typeof value === 'function' ? value : () => value)),
    };
  }

  test("reaches into the lists and structs of a game's component", async () => {
    const { editor, json, bind, set } = await inspecting([{ name: 'guard', 'game:Guard': { route: [{}, { wait: 2 }] } }]);
    const stop = (place) => bind(Guard, 'guard').part('route').item(place);
    set(stop(0).part('at'), (at) => at.with(1, 5));
    set(stop(1).part('wait'), undefined);
    expect(json('guard')['game:Guard']).toEqual({ route: [{ at: [0, 5, 0] }, {}] });
    expect([set(stop(1).part('wait'), -1), editor.notice.value.text]).toEqual([false, expect.stringContaining('route[1].wait: -1')]);
  });

  test('changes one lane for a whole selection, and previews that until it is entered', async () => {
    const { editor, world, entityOf, json, bind, set } = await inspecting();
    const position = bind(Transform, 'near', 'crate').part('position');
    const lift = (lanes) => lanes.with(1, 7);
    preview(editor, position.change(lift));
    expect([world.get(entityOf('crate'), Transform).position, json('crate').Transform.position[1]]).toEqual([[0, 7, 10], 2]);
    preview(
      editor,
      bind(Material, 'crate')
        .part('opacity')
        .change(() => 9),
    );
    expect(world.get(entityOf('crate'), Transform).position).toEqual([0, 2, 10]);
    set(position, lift);
    expect(['near', 'crate'].map((name) => json(name).Transform.position)).toEqual([
      [0, 7, -1.5],
      [0, 7, 10],
    ]);
  });

  test('keeps links, places and wires right as their fields are set', async () => {
    const { editor, idOf, json, bind, set, settle } = await inspecting([
      ...TWO_ROOMS,
      { name: 'pad', ArrivalPoint: {} },
      { name: 'trap', Trigger: {}, Wire: {} },
    ]);
    set(bind(Aperture, 'far').part('width'), 3);
    set(bindPortal(editor.document.value, idOf('far')).part('viewOnly'), true);
    set(bind(ChildOf, 'far').part('target'), 'crate');
    set(bind(Wire, 'trap').part('target'), 'pad');
    await settle();
    expect(json('near')).toMatchObject({ Aperture: { width: 3 }, PortalLink: { viewOnly: true } });
    expect([json('far').Transform.position, json('trap').Wire.action]).toEqual([[0, -1, 10], 'send']);
    expect(editor.live.verdict.value).toMatchObject({ errors: [], warnings: [] });
  });

  test('a setting that is undone leaves the world too', async () => {
    const { editor, world, set, settle } = await inspecting();
    const { maxDepth } = world.resource(ViewBudget);
    set(bindSettings(world, editor.document.value, levelResources(world)[0]).part('maxDepth'), 2);
    await settle();
    expect(world.resource(ViewBudget).maxDepth).toBe(2);
    editor.undo();
    await settle();
    expect(world.resource(ViewBudget).maxDepth).toBe(maxDepth);
  });

  test('degrees give back the rotation that they were read from, straight up and down too', () => {
    const angle = fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(90, -90));
    fc.assert(
      fc.property(fc.tuple(angle, angle, angle), (angles) => {
        const [rotation, again] = [rotationOf(angles), rotationOf(anglesOf(rotationOf(angles)))];
        expect(Math.abs(rotation.reduce((dot, lane, i) => dot + lane * again[i], 0))).toBeCloseTo(1, 5);
        expect(anglesOf(rotation, angles)).toEqual(angles);
      }),
    );
  });
});

test('a new room with one of everything in it has no problems', async () => {
  const { editor, idOf, settle } = await editing(undefined, physicsPlugin);
  const problems = new Problems(editor);
  editor.edit('add', addRoom);
  for (const [i, preset] of Object.values(PRESETS).flat().entries()) {
    const spot = { room: idOf('room'), position: [1.5 * (i % 5) - 3, 0, 1.5 * Math.floor(i / 5) - 3], normal: [0, 1, 0] };
    expect(editor.edit('add', (document) => addPreset(document, preset, spot, idOf('near')))).toBe(true);
  }
  await settle();
  await problems.lookOver();
  expect([problems.all.value, editor.document.value.named('switch').json.Wire]).toEqual([[], { target: 'near' }]);
});

test("problems are the file's faults and the world's flaws, each with its entry", async () => {
  const slab = { InRoom: 'hall', Mesh: {}, Transform: { position: [3, 3, 3] } };
  const { editor, idOf, settle } = await editing([...TWO_ROOMS, slab, { ...slab, Material: { color: '#ff0000' } }, { Aperture: {} }]);
  const problems = new Problems(editor);
  editor.edit('widen', (document) => document.with(idOf('far'), ['Aperture', 'width'], 3));
  await settle();
  await problems.lookOver();
  expect(problems.all.value.map(({ severity, fault, entry }) => [severity, fault.code, entry])).toEqual([
    ['error', 'unequal-proportions', idOf('near')],
    ['warning', 'unlinked-aperture', 8],
    ['warning', 'z-fighting', expect.toBeOneOf([6, 7])],
  ]);
});

test('a slow look over the level lets the page run, outlasts a despawn, and can be given up', async () => {
  const slabs = ['#ff0000', '#00ff00', '#0000ff'].map((color) => ({ name: color, InRoom: 'hall', Mesh: {}, Material: { color } }));
  const { editor, world, entityOf } = await editing([
    ...TWO_ROOMS,
    ...slabs.map((slab) => ({ ...slab, Transform: { position: [3, 2, 3] } })),
  ]);
  const problems = new Problems(editor);
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 6));
  onTestFinished(() => clock.mockRestore());
  const blamed = () => problems.all.value.map(({ fault }) => fault.entity);

  const outdated = new AbortController();
  const abandoned = problems.lookOver(outdated.signal);
  outdated.abort();
  await abandoned;
  expect(blamed()).toEqual([]);

  const looking = problems.lookOver();
  world.despawn(entityOf('#00ff00'));
  await looking;
  expect(blamed()).toEqual(['#0000ff']);
});

test('a field is mixed if the selected entities differ in it, whether or not its default is written', async () => {
  const { editor, world } = await editing([{ Transform: { position: [1, 0, 0], scale: [1, 1, 1] } }, { Transform: {} }]);
  const binding = bindComponent(world, editor.document.value.entries, Transform);
  expect(['position', 'rotation', 'scale'].map((key) => binding.part(key).isMixed)).toEqual([true, false, false]);
});
