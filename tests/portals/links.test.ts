import fc from 'fast-check';
import { Aperture, ChildOf, InRoom, link, Name, PortalLink, Transform, teleport, unlink } from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { codeOf } from '../ecs/refusal.ts';
import { always, scene } from './fixture.ts';

/** Four unlinked apertures, each at the origin of a room of its own. */
async function doors() {
  const stage = await scene();
  const [a, b, c, d] = Array.from({ length: 4 }, () => stage.aperture({ room: stage.room() }));
  /** Where a traveler who walks into each aperture comes out. */
  const exits = (...apertures) =>
    apertures.map((aperture) => {
      const walker = stage.traveler({ room: stage.where(aperture).room, position: [0, 0, 1] });
      stage.moveTo(walker, [0, 0, -1]);
      stage.world.despawn(walker);
      return stage.crossings.pop()?.exit ?? null;
    });
  stage.settle();
  return { ...stage, a, b, c, d, exits };
}

const opened = (aperture, exit) => ({ kind: 'opened', aperture, exit });
const closed = (aperture, exit) => ({ kind: 'closed', aperture, exit });
const relinked = (aperture, exit, formerExit) => ({ kind: 'relinked', aperture, exit, formerExit });
const expectOnly = (news, ...expected) => expect(new Set(news)).toEqual(new Set(expected));

describe('a link', () => {
  test.each(['one end', 'both ends'])('written on %s leads both ways', async (written) => {
    const { world, a, b, exits, news } = await doors();
    world.add(a, PortalLink({ to: b }));
    if (written === 'both ends') world.add(b, PortalLink({ to: a }));
    expectOnly(news(), opened(a, b), opened(b, a));
    expect(exits(a, b)).toEqual([b, a]);
    expectOnly(news());
  });

  test('that is one-way may share an exit, which may lead somewhere else', async () => {
    const { world, a, b, c, d, exits } = await doors();
    link(world, a, c, { oneWay: true });
    link(world, b, c, { oneWay: true });
    expect(exits(a, b, c)).toEqual([c, c, null]);
    link(world, c, d);
    expect(exits(a, b, c, d)).toEqual([c, c, d, c]);
  });

  test('that is view-only is seen through from both ends, and passed from neither', async () => {
    const { world, a, b, exits, camera, where, look } = await doors();
    link(world, a, b, { viewOnly: true });
    for (const end of [a, b]) camera({ room: where(end).room, position: [0, 0, 3] });
    expect(look().roots.map((root) => root.children[0].exit)).toEqual([b, a]);
    expect(exits(a, b)).toEqual([null, null]);
  });

  test('that disagrees with an older one takes the way back, until it goes', async () => {
    const { world, a, b, c, exits } = await doors();
    world.add(a, PortalLink({ to: c }));
    world.add(b, PortalLink({ to: c }));
    expect(exits(a, b, c)).toEqual([c, c, b]);
    world.despawn(b);
    expect(exits(a, c)).toEqual([c, a]);
  });
});

describe.each(['a', 'b'])('with the link written on a, when %s', (name) => {
  async function linked() {
    const stage = await doors();
    stage.news(() => link(stage.world, stage.a, stage.b));
    return { ...stage, end: stage[name], other: name === 'a' ? stage.b : stage.a };
  }

  test('closes and opens, both ends do', async () => {
    const { world, a, b, end, exits, news } = await linked();
    world.set(end, Aperture, { open: false });
    expect(exits(a, b)).toEqual([null, null]);
    expectOnly(news(), closed(a, b), closed(b, a));
    world.set(end, Aperture, { open: true });
    expect(exits(a, b)).toEqual([b, a]);
    expectOnly(news(), opened(a, b), opened(b, a));
  });

  test('is linked elsewhere, its old partner closes', async () => {
    const { world, end, other, c, exits, news } = await linked();
    link(world, end, c);
    expect(exits(end, other, c)).toEqual([c, null, end]);
    expectOnly(news(), relinked(end, c, other), closed(other, end), opened(c, end));
  });

  test('is linked again to the same partner, nothing is heard', async () => {
    const { world, end, other, news } = await linked();
    expectOnly(news(() => link(world, end, other)));
  });

  test.each([
    ['is unlinked', unlink],
    ['is despawned', (world, end) => world.despawn(end)],
    ['goes with its room', (world, end) => world.despawn(world.target(end, InRoom))],
    ['stops being an aperture', (world, end) => world.remove(end, PortalLink, Aperture)],
  ])('%s, both ends close', async (_, undo) => {
    const { world, a, b, end, other, exits, news } = await linked();
    undo(world, end);
    expect(exits(other)).toEqual([null]);
    expectOnly(news(), closed(a, b), closed(b, a));
  });

  test('is despawned and its id is reused before the next frame, the newcomer inherits nothing', async () => {
    const { world, a, b, end, other, aperture, exits, news } = await linked();
    world.despawn(end);
    world.endFrame();
    expect(aperture()).toBe(end);
    expectOnly(news(), closed(a, b), closed(b, a));
    expect(exits(end, other)).toEqual([null, null]);
  });

  test('has its Aperture taken away and given back, it is a new aperture', async () => {
    const { world, end, other, news } = await linked();
    const outline = Aperture(world.get(end, Aperture));
    world.remove(end, PortalLink, Aperture);
    world.add(end, outline);
    link(world, end, other);
    expectOnly(news(), closed(end, other), opened(end, other), relinked(other, end, end));
  });

  test('moves, in a step or out of one, it is heard once', async () => {
    const { world, end, room, place, news } = await linked();
    const moved = (jumped) => ({ kind: 'moved', aperture: end, jumped });
    expect(news(() => world.set(end, Transform, { position: [1, 0, 0] }))).toEqual([moved(false)]);
    world.set(end, Transform, { position: [2, 0, 0] });
    expect(news()).toEqual([moved(false)]);
    expect(news(() => teleport(world, end, { position: [3, 0, 0] }))).toEqual([moved(true)]);
    expect(news(() => world.add(end, InRoom(room())))).toEqual([moved(true)]);
    const cart = place({});
    news(() => world.add(end, ChildOf(cart)));
    expect(news(() => world.set(cart, Transform, { position: [0, 1, 0] }))).toEqual([moved(false)]);
    expect(news()).toEqual([]);
  });
});

describe('ends that do not match', () => {
  test.each([{ width: 3 }, { shape: 'ellipse' }])('in %o stay shut, with one warning, until they do', async (outline) => {
    const { world, a, b, exits, warnings } = await doors();
    world.add(a, Name({ value: 'hatch' }), PortalLink({ to: b }));
    world.set(b, Aperture, outline);
    expect(exits(a, b)).toEqual([null, null]);
    world.set(b, Aperture, { open: true });
    expect(exits(a)).toEqual([null]);
    expect(warnings).toMatchObject([{ code: 'mismatched-link', entity: 'hatch', field: 'PortalLink.to' }]);
    world.set(a, Aperture, outline);
    expect(exits(a, b)).toEqual([b, a]);
  });

  test('include an entity that is not an aperture yet', async () => {
    const { world, a, place, exits, warnings } = await doors();
    const wall = place({});
    world.add(a, PortalLink({ to: wall }));
    expect([exits(a), warnings.length]).toEqual([[null], 1]);
    world.add(wall, Aperture({ width: 5, height: 5 }));
    expect(exits(a, wall)).toEqual([wall, a]);
  });

  test('are refused by link(), which leaves the old link alone', async () => {
    const { world, a, b, c, d, place, exits } = await doors();
    link(world, a, b);
    world.set(c, Aperture, { height: 1 });
    expect([a, c, place({})].map((to) => codeOf(() => link(world, a, to)))).toEqual([
      'mismatched-link',
      'mismatched-link',
      'missing-component',
    ]);
    expect(codeOf(() => link(world, a, d, { gravity: 'sideways' }))).toBe('invalid-value');
    expect(exits(a, b)).toEqual([b, a]);
  });
});

test('link() frees both ends of their old partners', async () => {
  const { world, a, b, c, d, exits } = await doors();
  link(world, b, a);
  world.add(c, PortalLink({ to: d }));
  world.add(d, PortalLink({ to: c }));
  link(world, a, c);
  expect(exits(a, b, c, d)).toEqual([c, null, a, null]);
});

test('unlink() leaves the one-way links that come out of an aperture', async () => {
  const { world, a, b, c, exits } = await doors();
  link(world, a, b);
  link(world, c, b, { oneWay: true });
  unlink(world, b);
  expect(exits(a, b, c)).toEqual([null, null, b]);
});

test('after any edits, the events so far say where each aperture leads', () => {
  const edits = [
    (world, x, y) => link(world, x, y),
    (world, x, y) => link(world, x, y, { oneWay: true }),
    (world, x, y) => world.add(x, PortalLink({ to: y })),
    (world, x, y) => world.add(x, PortalLink({ to: y, oneWay: true })),
    (world, x) => unlink(world, x),
    (world, x) => world.remove(x, PortalLink),
    (world, x) => world.set(x, Aperture, { open: !world.get(x, Aperture).open }),
    (world, x) => [world.remove(x, PortalLink, Aperture), world.add(x, Aperture({ width: 2, height: 2 }))],
  ];
  const anyEdit = fc.tuple(fc.constantFrom(...edits), fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2, maxLength: 2 }));
  return always([fc.array(fc.array(anyEdit, { maxLength: 4 }), { minLength: 10 })], async (frames) => {
    const { world, a, b, c, d, exits, news } = await doors();
    const ends = [a, b, c, d];
    const heard = new Map(ends.map((end) => [end, null]));
    for (const frame of frames) {
      for (const [edit, [x, y]] of frame) edit(world, ends[x], ends[y]);
      for (const { kind, aperture, exit, formerExit } of news()) {
        const [before, after] = { opened: [null, exit], closed: [exit, null], relinked: [formerExit, exit] }[kind];
        expect(heard.get(aperture)).toBe(before);
        heard.set(aperture, after);
      }
      const named = (end) => (world.has(end, PortalLink) ? world.get(end, PortalLink).to : null);
      const wayBack = (end) => [...world.sources(end, PortalLink)].findLast((source) => !world.get(source, PortalLink).oneWay);
      const ifOpen = (end, exit) => (exit && [end, exit].every((each) => world.get(each, Aperture).open) ? exit : null);
      const expected = ends.map((end) => ifOpen(end, named(end) ?? wayBack(end)));
      expect([[...heard.values()], exits(...ends)]).toEqual([expected, expected]);
    }
  });
});
