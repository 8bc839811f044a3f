import {
  AnimationSystems,
  Animator,
  Bone,
  ChildOf,
  ClipFinished,
  changed,
  clip,
  DrawnTransform,
  FixedUpdate,
  loadLevel,
  Morph,
  Name,
  PostUpdate,
  query,
  Rig,
  Time,
  Transform,
  TransformSystems,
  Update,
} from 'transom-engine';
import { describe, expect, test } from 'vitest';
import { Playbacks } from '../../systems/animation/play-clips.ts';
import { about, animationApp, oneBone, slide } from './fixture.ts';

const WALK = slide('Walk', 0, 1);
const STILLS = [slide('Sit', 10, 10), slide('Lie', 20, 20), slide('Fly', 40, 40)];
const GROW = clip({ name: 'Grow', channels: [{ bone: 'arm', property: 'scale', times: [0], values: [3, 3, 3] }] });
const CLIPS = [WALK, ...STILLS, GROW];

describe('time', () => {
  test('a frame that takes no time shows the pose at the given time, with no fade', async () => {
    const { xAfter } = await oneBone(CLIPS, { clip: 'Walk', time: 0.4 });
    expect(xAfter(0)).toBeCloseTo(0.4);
  });

  test('it runs at its speed, loops both ways, and can be read and set', async () => {
    const { world, rig, xAfter } = await oneBone(CLIPS, { clip: 'Walk', speed: 3 });
    const xs = [xAfter(0.2), xAfter(0.2), xAfter(0.1, { speed: -4 }), xAfter(0.2, { speed: 0 }), xAfter(0, { time: 5.25 })];
    expect(xs).toEqual(about([0.6, 0.2, 0.8, 0.8, 0.25]));
    expect(world.get(rig, Animator).time).toBe(0.25);
  });

  test.each([4, -4])('played once at speed %d, it holds its last pose and says so once, until it is wound back', async (speed) => {
    const { app, rig, xAfter } = await oneBone(CLIPS, { clip: 'Walk', loop: false, speed });
    const events = [];
    app.addSystems(Update, (world) => events.push(...world.read(ClipFinished)));
    const along = (...shares) => about(shares.map((share) => (speed > 0 ? share : 1 - share)));
    expect([xAfter(0.2), xAfter(0.2), xAfter(0.2, { speed: 0 }), xAfter(0.2, { speed }), xAfter(0.2)]).toEqual(along(0.8, 1, 1, 1, 1));
    expect(events).toEqual([{ entity: rig, clip: 'Walk' }]);
    expect([xAfter(0.1, { time: 0.5 }), xAfter(0.1), xAfter(0.1)]).toEqual(along(0.9, 1, 1));
    expect(events).toHaveLength(2);
  });

  test.each([{ speed: 0 }, { loop: false }, { clip: 'Grow' }, { clip: '' }])(
    'with %o it comes to rest and costs nothing',
    async (change) => {
      const { app, world, xAfter } = await oneBone(CLIPS, { clip: 'Walk' });
      const Touched = query(changed(Transform, DrawnTransform, Animator));
      const touched = (world) => world.query(Touched).length;
      xAfter(0.1);
      xAfter(0.1, change);
      for (let i = 0; i < 5; i++) app.update(0.25);
      world.run(touched);
      app.update(0.1);
      expect([world.run(touched), world.resource(Playbacks).awake.size]).toEqual([0, 0]);
    },
  );
});

describe('fades', () => {
  test('the new clip starts from its start, while the old one plays on', async () => {
    const { xAfter } = await oneBone([WALK, slide('Run', 10, 20)], { clip: 'Walk', time: 0.5, fade: 0.4 });
    xAfter(0);
    const xs = [xAfter(0, { clip: 'Run', speed: 2 }), xAfter(0.1), xAfter(0.2), xAfter(0.1)];
    expect(xs).toEqual(about([0.5, 0.75 * 0.6 + 0.25 * 12, 0.25 * 0.8 + 0.75 * 16, 18]));
  });

  test('a time given with the clip is kept, and a fade of 0 is a cut', async () => {
    const { xAfter } = await oneBone(CLIPS, { clip: 'Sit' });
    expect([xAfter(0.1), xAfter(0, { clip: 'Walk', time: 0.7, fade: 0 })]).toEqual(about([10, 0.7]));
  });

  test('an interrupted fade goes on from the pose that it had reached', async () => {
    const { xAfter } = await oneBone(CLIPS, { clip: 'Sit', fade: 0.4 });
    const xs = [xAfter(0), xAfter(0.2, { clip: 'Lie' }), xAfter(0, { clip: 'Fly' }), xAfter(0.1), xAfter(0.25), xAfter(0.1)];
    expect(xs).toEqual(about([10, 15, 15, 0.75 * 17.5 + 0.25 * 40, 0.125 * 20 + 0.875 * 40, 40]));
  });

  test('a change in every frame makes no jump, and ends in the last clip', async () => {
    const { xAfter } = await oneBone(CLIPS, { clip: 'Sit', fade: 0.5 });
    let x = xAfter(0);
    for (let i = 1; i <= 50; i++) {
      expect(xAfter(0, { clip: STILLS[i % 3].name })).toBeCloseTo(x, 4);
      x = xAfter(0.02);
    }
    xAfter(0.25);
    expect(xAfter(0.25)).toBe(40);
  });

  test('what the new clip does not move goes back to rest, and is then the game’s to move', async () => {
    const { world, arm, xAfter } = await oneBone(CLIPS, { clip: 'Sit', fade: 0.4 });
    expect([xAfter(0), xAfter(0.2, { clip: 'Grow' })]).toEqual([10, 8.5]);
    expect(world.get(arm, Transform).scale).toEqual([2, 2, 2]);
    expect(xAfter(0.2)).toBe(7);
    world.set(arm, Transform, { position: [-1, 0, 0] });
    expect([xAfter(0.2, { clip: '' }), xAfter(0.2)]).toEqual([-1, -1]);
    expect(world.get(arm, Transform).scale).toEqual([1, 1, 1]);
  });

  test('weights fade from their rest, and neither a copy nor a shared value is written to', async () => {
    const smile = clip({ name: 'Smile', channels: [{ bone: 'arm', property: 'weights', times: [0], values: [1] }] });
    const { world, arm, xAfter } = await oneBone([smile], { fade: 0.4 });
    const face = Morph({ weights: [0.2, 0.4] });
    world.add(arm, face);
    xAfter(0);
    xAfter(0.2, { clip: 'Smile' });
    const halfway = world.get(arm, Morph).weights;
    xAfter(0.2);
    expect([face.values.weights, halfway, world.get(arm, Morph).weights]).toEqual([[0.2, 0.4], about([0.6, 0.2]), [1, 0]]);
  });
});

describe('names', () => {
  test.each([
    ['Wlak', 'Did you mean "Walk"?'],
    ['dance', 'Did you mean "Armature|Dance"?'],
    ['Somersault', 'Its clips are "Walk", "Armature|Dance".'],
  ])('"%s" is one warning, and the clip that was playing goes on', async (name, fix) => {
    const { world, rig, warnings, xAfter } = await oneBone([WALK, slide('Armature|Dance', 5, 6)], { clip: 'Walk' });
    world.add(rig, Name({ value: 'fox' }));
    expect([xAfter(0.1), xAfter(0.1, { clip: name }), xAfter(0.1, { speed: 2 })]).toEqual(about([0.1, 0.2, 0.4]));
    expect(warnings).toMatchObject([{ code: 'unknown-clip', entity: 'fox', field: 'Animator.clip', fix }]);
  });

  test('an animator in a level waits for its rig, with no warning and no time lost', async () => {
    const { app, world, warnings } = await animationApp();
    await loadLevel(world, JSON.stringify({ format: 1, entities: [{ name: 'fox', Animator: { clip: 'Walk', time: 0.3 } }] }));
    app.update(0.2);
    const rig = world.query(query(Animator)).first;
    const arm = world.spawn(Bone({ rig, name: 'arm' }));
    world.add(rig, Rig({ clips: [WALK] }));
    app.update(0);
    expect([world.get(arm, Transform).position, warnings]).toEqual([about([0.3, 0, 0]), []]);
  });
});

describe('bones', () => {
  test('a child follows in the same frame, on a figure that moves in fixed steps and is drawn between them', async () => {
    const { app, world, rig, arm } = await oneBone(CLIPS, { clip: 'Walk' });
    const lantern = world.spawn(ChildOf(arm), Transform({ position: [0, 1, 0] }));
    app.addSystems(FixedUpdate, (world) => world.set(rig, Transform, { position: [0, 0, world.resource(Time).elapsed] }));
    app.update(2 / 60);
    for (let frame = 0; frame < 20; frame++) {
      app.update(1 / 144);
      const { elapsed } = world.resource(Time);
      expect(world.get(lantern, DrawnTransform).matrix.slice(12, 15)).toEqual(about([elapsed, 1, elapsed - 1 / 60]));
    }
  });

  test('a system after the clips has the last word', async () => {
    const { app, world, arm } = await oneBone(CLIPS, { clip: 'Walk' });
    const lift = (world) => world.set(arm, Transform, { position: [world.get(arm, Transform).position[0], 2, 0] });
    app.addSystems(PostUpdate, lift, { after: AnimationSystems.Animate, before: TransformSystems.Propagate });
    app.update(0.2);
    expect(world.get(arm, DrawnTransform).matrix.slice(12, 15)).toEqual(about([0.2, 2, 0]));
  });

  test('one that is despawned is let go, though its id is used again, and a new one of its name is taken up', async () => {
    const { app, world, rig, arm } = await oneBone(CLIPS, { clip: 'Walk' });
    app.update(0.1);
    world.despawn(arm);
    app.update(0.1);
    const stranger = world.spawn(Transform);
    const spare = world.spawn(Bone({ rig, name: 'arm' }));
    app.update(0.1);
    expect(stranger).toBe(arm);
    expect([stranger, spare].map((entity) => world.get(entity, Transform).position[0])).toEqual(about([0, 0.3]));
    world.despawn(rig);
    app.update(0.1);
    expect([world.resource(Playbacks).byRig.size, world.resource(Playbacks).awake.size]).toEqual([0, 0]);
  });

  test('they stay as they are when the animator is removed, and the next one knows their rest', async () => {
    const { world, rig, xAfter } = await oneBone(CLIPS, { clip: 'Walk' });
    xAfter(0.2);
    world.remove(rig, Animator);
    expect(xAfter(0.2)).toBeCloseTo(0.2);
    world.add(rig, Animator({ clip: 'Grow' }));
    expect(xAfter(0.2)).toBe(7);
  });
});
