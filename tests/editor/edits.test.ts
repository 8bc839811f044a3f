import { App, ChildOf, checkLevel, component, field, levelText, Material, Room, relation, yaw } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { LevelDocument } from '../../hosts/editor/document/level-document.ts';
import { addEntity } from '../../hosts/editor/edits/add.ts';
import { linkScaleOf, resizeAperture, setLinkScale } from '../../hosts/editor/edits/aperture-size.ts';
import { addComponent, removeComponent } from '../../hosts/editor/edits/components.ts';
import { deleteEntities } from '../../hosts/editor/edits/delete.ts';
import { duplicate } from '../../hosts/editor/edits/duplicate.ts';
import { setField, setSetting } from '../../hosts/editor/edits/fields.ts';
import { linkOf } from '../../hosts/editor/edits/link-of.ts';
import { link, setLinkOptions, unlink } from '../../hosts/editor/edits/links.ts';
import { matrixOf } from '../../hosts/editor/edits/pose.ts';
import { rename } from '../../hosts/editor/edits/rename.ts';
import { reparent } from '../../hosts/editor/edits/reparent.ts';
import { levelResources } from '../../systems/levels/level-resources.ts';
import { TWO_ROOMS } from './fixture.ts';

const Guard = component('game:Guard', { post: field.entity(), motto: field.string('') });
const Follows = relation('game:Follows', { acyclic: true });
const { world } = new App().register(Guard, Follows);

function level(entities, header = {}) {
  const document = LevelDocument.parse(levelText({ format: 1, entities, ...header }));
  return { document, id: (name) => document.named(name).id };
}
const json = (document, name) => document.named(name)?.json;
const names = (document) => document.entries.map(({ key }) => key);
const errors = (document) => checkLevel(world, document.text).errors.map(({ code }) => code);
const refusal = (code) => expect.objectContaining({ code });

const WITH_MODEL = [
  { name: 'yard', Room: {} },
  { name: 'cart', InRoom: 'yard', Model: { src: 'cart.glb' } },
  { name: 'flag', ChildOf: 'cart/pole' },
  { name: 'post', InRoom: 'yard' },
  { name: 'sentry', 'game:Guard': { post: 'post', motto: 'post' }, 'game:Follows': 'cart/seat' },
];
const NODES = { nodes: { 'cart/seat': { 'game:Guard': { post: 'post' } }, 'cart/lid': null } };

test('a new entity gets a name of its own, goes beside its room-mates, and has its room named if need be', () => {
  const { document, id } = level([...TWO_ROOMS, { Room: {} }]);
  const added = addEntity(document, { name: 'crate', Mesh: {} }, id('closet'));
  expect(names(added.document)).toEqual(['closet', 'hall', 'near', 'crate 2', 'far', 'crate', undefined]);
  expect(added.selection).toEqual([added.document.named('crate 2').id]);
  expect(json(addEntity(document, { PointLight: {} }, 6).document, 'light').InRoom).toBe('room');
  expect(json(addEntity(document, { PointLight: {} }, id('crate')).document, 'light').ChildOf).toBe('crate');
});

describe('duplicating', () => {
  test('two rooms copies their contents, linked to each other', () => {
    const { document, id } = level(TWO_ROOMS);
    const copy = duplicate(world, document, [id('closet'), id('hall')]);
    expect(copy.selection.map((one) => copy.document.entry(one).key)).toEqual(['closet 2', 'hall 2']);
    expect(json(copy.document, 'near 2')).toMatchObject({ InRoom: 'closet 2', PortalLink: { to: 'far 2' } });
    expect(errors(copy.document)).toEqual([]);
  });

  test('one end of a link leaves the copy unlinked, unless the link is one-way', () => {
    const { document, id } = level(TWO_ROOMS);
    expect(json(duplicate(world, document, [id('near')]).document, 'near 2').PortalLink).toBeUndefined();
    const copy = duplicate(world, setLinkOptions(document, id('near'), { oneWay: true }), [id('near')]).document;
    expect([json(copy, 'near 2').PortalLink.to, errors(copy)]).toEqual(['far', []]);
  });

  test('copies text as it is written, and the changes to a model', () => {
    const text = '{"name":"a","mine:Tag":{"serial":12345678901234567890, "x":1.50}}';
    expect(duplicate(world, LevelDocument.parse(`{"entities":[${text}]}`), [1]).document.entries[1].text).toBe(
      text.replace('"a"', '"a 2"'),
    );
    const { document, id } = level(WITH_MODEL, NODES);
    const copy = duplicate(world, document, [id('yard')]).document;
    expect(copy.header.nodes).toEqual({ ...NODES.nodes, 'cart 2/seat': { 'game:Guard': { post: 'post 2' } }, 'cart 2/lid': null });
    expect(json(copy, 'flag 2').ChildOf).toBe('cart 2/pole');
  });
});

test('renaming takes every reference along, and nothing that only looks like one', () => {
  const { document, id } = level(WITH_MODEL, NODES);
  const renamed = rename(world, rename(world, document, id('cart'), 'wagon'), id('post'), 'gate');
  expect(renamed.text).toBe(document.text.replace(/"cart(?=["/])/g, '"wagon').replace(/(?<="(?:name|post)": ?)"post"/g, '"gate"'));
  expect(() => rename(world, document, id('cart'), 'post')).toThrow(refusal('duplicate-name'));
  expect(() => rename(world, document, id('cart'), '')).toThrow(refusal('invalid-value'));
});

test('deleting does to each reference what its declaration says', () => {
  const { document, id } = level(WITH_MODEL, NODES);
  const emptied = deleteEntities(world, document, [id('yard')]);
  expect(emptied.entries.map((entry) => entry.json)).toEqual([{ name: 'sentry', 'game:Guard': { motto: 'post' } }]);
  expect([emptied.header.nodes, errors(emptied)]).toEqual([{}, []]);
  expect(deleteEntities(world, document, [id('post')]).header.nodes['cart/seat']).toEqual({ 'game:Guard': { post: null } });
});

test('reparenting keeps the place in space, and refuses a cycle', () => {
  const table = { name: 'table', InRoom: 'closet', Transform: { position: [1, 2, 3], rotation: yaw(1), scale: [2, 2, 2] } };
  const { document, id } = level([...TWO_ROOMS, table]);
  const under = reparent(world, document, [id('far')], id('table'));
  expect([json(under, 'far').ChildOf, json(under, 'far').InRoom]).toEqual(['table', undefined]);
  const before = Array.from(matrixOf(document, document.named('far')), (lane) => expect.closeTo(lane, 4));
  expect([...matrixOf(under, under.named('far'))]).toEqual(before);
  const back = reparent(world, under, [id('far')], id('hall'));
  expect([json(back, 'far').InRoom, [...matrixOf(back, back.named('far'))]]).toEqual(['hall', before]);
  expect(() => reparent(world, under, [id('table')], id('far'))).toThrow(refusal('relation-cycle'));
  expect(() => reparent(world, under, [id('hall')], id('closet'))).toThrow(refusal('room-has-parent'));
});

describe('links', () => {
  const oval = { name: 'oval', InRoom: 'hall', Aperture: { width: 3, height: 3, shape: 'ellipse' } };
  const { document, id } = level([...TWO_ROOMS, oval]);
  const exits = (linked) => ['near', 'far', 'oval'].map((name) => linkOf(linked, id(name))?.exit.key);

  test('a new link undoes the old on whichever end that is written, and makes the ends fit', () => {
    const linked = link(document, id('far'), id('oval'));
    expect([exits(linked), errors(linked)]).toEqual([[undefined, 'oval', 'far'], []]);
    expect(json(linked, 'oval').Aperture).toEqual({ width: 1.5, height: 3, shape: 'rectangle' });
    expect(exits(unlink(linked, id('oval')))).toEqual([undefined, undefined, undefined]);
    expect(() => link(document, id('far'), id('crate'))).toThrow(refusal('not-an-aperture'));
  });

  test('a one-way link shares its exit', () => {
    const linked = link(document, id('oval'), id('far'), { oneWay: true });
    expect([exits(linked), errors(linked)]).toEqual([['far', 'near', 'far'], []]);
  });

  test('options are written where the link is, and one-way leads from the end that asks', () => {
    const both = document.with(id('far'), ['PortalLink'], { to: 'near' });
    for (const start of [document, both]) {
      const window = setLinkOptions(start, id('far'), { viewOnly: true });
      expect([linkOf(window, id('near')).viewOnly, errors(window)]).toEqual([true, []]);
      const oneWay = setLinkOptions(window, id('far'), { oneWay: true });
      expect([exits(oneWay), linkOf(oneWay, id('far')).viewOnly, errors(oneWay)]).toEqual([[undefined, 'near', undefined], true, []]);
    }
  });

  test('sizes keep the proportions equal and the sills on the floor', () => {
    const scaled = setLinkScale(document, id('near'), 2);
    const resized = resizeAperture(scaled, id('near'), { height: 3 });
    expect(json(resized, 'far')).toMatchObject({ Aperture: { width: 2, height: 6 }, Transform: { position: [0, 3, 20] } });
    expect([linkScaleOf(resized, id('far')), errors(resized)]).toEqual([0.5, []]);
  });
});

test("a field is held to its declaration, in the engine's words", () => {
  const { document, id } = level(TWO_ROOMS);
  const foggy = setField(document, id('hall'), Room, ['fog', 'density'], 0.1);
  expect(json(foggy, 'hall').Room).toEqual({ fog: { density: 0.1 } });
  expect(setField(foggy, id('hall'), Room, ['fog'], undefined).text).toBe(document.text);
  expect(() => setField(document, id('crate'), Material, ['opacity'], 2)).toThrow(/Material.opacity.*Write a number from 0 to 1/);
  expect(() => setField(document, id('crate'), Guard, ['post'], 'nobody')).toThrow(refusal('unknown-entity'));
  expect(() => setField(document, id('crate'), ChildOf, ['target'], 'crate')).toThrow(refusal('relation-cycle'));
  const [budget] = levelResources();
  expect(setSetting(setSetting(document, budget, ['maxDepth'], 3), budget, ['maxDepth'], undefined).text).toBe(document.text);
});

test('a component stays while another requires it', () => {
  const { document, id } = level(TWO_ROOMS);
  const painted = addComponent(document, id('crate'), Material);
  expect(() => removeComponent(world, painted, id('crate'), 'Material')).toThrow('Material is required by Mesh');
  expect(json(removeComponent(world, painted, id('crate'), 'Mesh'), 'crate').Mesh).toBeUndefined();
  expect(errors(removeComponent(world, document, id('far'), 'Aperture'))).toEqual([]);
});
