import fc from 'fast-check';
import {
  anyMatch,
  changed,
  component,
  event,
  FixedUpdate,
  not,
  onEvent,
  PostUpdate,
  PreUpdate,
  query,
  Render,
  runSchedule,
  Startup,
  schedule,
  systemSet,
  Update,
} from 'transom-engine';
import { describe, expect, test, vi } from 'vitest';
import { codeOf, refusal } from '../ecs/refusal.ts';
import { STEP, tracedApp } from './fixture.ts';

const [Outer, Inner, Empty] = ['Outer', 'Inner', 'Empty'].map(systemSet);

test('a frame runs the schedules in order, and Startup only once', () => {
  const schedules = { Render, PostUpdate, Update, FixedUpdate, PreUpdate, Startup };
  const { app, frame, ...systems } = tracedApp(Object.keys(schedules).join(' '));
  for (const [name, schedule] of Object.entries(schedules)) app.addSystems(schedule, systems[name]);
  expect(frame()).toBe('Startup PreUpdate FixedUpdate Update PostUpdate Render');
  expect(frame(2 * STEP)).toBe('PreUpdate FixedUpdate FixedUpdate Update PostUpdate Render');
});

describe('within a schedule', () => {
  test('systems run as they were added, except where before and after say otherwise', () => {
    const { app, frame, a, b, c, d } = tracedApp();
    app.addSystems(Update, a, { after: d }).addSystems(Update, [b, c]).addSystems(Update, d, { before: c });
    expect(frame()).toBe('b d a c');
  });

  test('a chain holds even when its first system is held back', () => {
    const { app, frame, a, b, c, d } = tracedApp();
    app.addSystems(Update, [a, b, c], { chain: true }).addSystems(Update, d, { before: a });
    expect(frame()).toBe('d a b c');
  });

  test('an order against a set covers the sets inside it', () => {
    const { app, frame, a, b, c, d } = tracedApp();
    app.addSystems(Update, a, { after: Outer }).addSystems(Update, b, { inSet: Inner }).addSystems(Update, c, { inSet: Outer });
    app.addSystems(Update, d, { before: Outer }).configureSets(Update, Inner, { inSet: Outer });
    expect(frame()).toBe('d b c a');
  });

  test('an order holds through an empty set', () => {
    const { app, frame, a, b } = tracedApp();
    app.addSystems(Update, a, { inSet: Inner }).addSystems(Update, b, { inSet: Outer });
    app.configureSets(Update, [Outer, Empty, Inner], { chain: true });
    expect(frame()).toBe('b a');
  });

  test('a late system, or a member of a late set, waits for all that do not wait for it', () => {
    const { app, frame, a, b, c, d } = tracedApp();
    app.addSystems(Update, a, { late: true }).addSystems(Update, b, { inSet: Outer }).configureSets(Update, Outer, { late: true });
    app.addSystems(Update, c, { after: Outer }).addSystems(Update, d);
    expect(frame()).toBe('d a b c');
  });

  test('a system added during a frame runs from the next', () => {
    const { app, frame, a } = tracedApp();
    app.addSystems(
      Update,
      vi.fn().mockImplementationOnce(() => app.addSystems(Update, a)),
    );
    expect([frame(), frame()]).toEqual(['', 'a']);
  });

  test('any order without a cycle is obeyed', () => {
    const names = [...'abcdefgh'];
    const shuffled = fc.shuffledSubarray(names, { minLength: names.length });
    const obeyed = fc.property(shuffled, fc.array(fc.subarray(names, { minLength: 2, maxLength: 2 })), (order, pairs) => {
      const { app, frame, ...systems } = tracedApp(names.join(' '));
      for (const name of order) {
        app.addSystems(Update, systems[name], { before: pairs.filter(([first]) => first === name).map(([, then]) => systems[then]) });
      }
      const ran = frame().split(' ');
      expect(ran.toSorted()).toEqual(names);
      for (const [first, then] of pairs) expect(ran.indexOf(first)).toBeLessThan(ran.indexOf(then));
    });
    fc.assert(obeyed, { seed: 1 });
  });
});

describe('an order that cannot be kept', () => {
  test('names the systems and sets in the cycle, and no others', () => {
    const { app, frame, bystander, aim, fire } = tracedApp('bystander aim fire');
    app.addSystems(Update, bystander, { after: fire });
    app.addSystems(Update, aim, { after: Outer }).addSystems(Update, fire, { inSet: Outer, after: aim });
    const { code, message } = refusal(frame);
    expect(code).toBe('system-cycle');
    expect(new Set(message.match(/\b(bystander|aim|fire|Outer)\b/g))).toEqual(new Set(['aim', 'fire', 'Outer']));
  });

  test('includes two sets inside each other', () => {
    const { app, frame, a } = tracedApp();
    app
      .addSystems(Update, a, { inSet: Inner })
      .configureSets(Update, Inner, { inSet: Outer })
      .configureSets(Update, Outer, { inSet: Inner });
    expect(codeOf(frame)).toBe('system-cycle');
  });

  test('includes one against a system of another schedule', () => {
    const { app, frame, a, b } = tracedApp();
    app.addSystems(FixedUpdate, a).addSystems(Update, b, { after: a });
    expect(codeOf(frame)).toBe('unknown-system');
  });
});

test('a refused addSystems adds nothing', () => {
  const { app, frame, a, b } = tracedApp();
  app.addSystems(Update, a);
  expect(codeOf(() => app.addSystems(Update, [b, a]))).toBe('duplicate-system');
  expect(codeOf(() => app.addSystems(Update, [b, undefined]))).toBe('invalid-value');
  expect(codeOf(() => app.addSystems(Outer, b))).toBe('invalid-value');
  expect(frame()).toBe('a');
});

test("a game's own schedule runs when a system asks for it", () => {
  const { app, frame, a, b, c } = tracedApp();
  const Turn = schedule('Turn');
  app.addSystems(Turn, b).addSystems(Update, [a, (world) => runSchedule(world, Turn), c]);
  expect(frame()).toBe('a b c');
});

describe('run conditions', () => {
  test('one is asked once for all its systems, and gates nested sets', () => {
    const { app, frame, a, b, c } = tracedApp();
    const isOpen = vi.fn().mockReturnValueOnce(true).mockReturnValueOnce(false);
    app.addSystems(Update, a, { inSet: Outer }).addSystems(Update, b, { inSet: Inner }).addSystems(Update, c);
    app.configureSets(Update, Inner, { inSet: Outer }).configureSets(Update, Outer, { runIf: isOpen });
    expect([frame(), frame(), isOpen.mock.calls.length]).toEqual(['a b c', 'c', 2]);
  });

  test('all of a list must hold', () => {
    const { app, world, frame, a, b } = tracedApp();
    const Enemy = component('Enemy');
    const anyEnemy = anyMatch(query(Enemy));
    app.addSystems(Update, a, { runIf: [() => true, anyEnemy] }).addSystems(Update, b, { runIf: not(anyEnemy) });
    expect(frame()).toBe('b');
    world.spawn(Enemy);
    expect(frame()).toBe('a');
  });

  test('onEvent opens once in each place that uses it, and leaves the event for the system', () => {
    const { app, world, frame, a } = tracedApp();
    const Rang = event('Rang');
    const [runIf, heard] = [onEvent(Rang), []];
    app.addSystems(Update, a, { runIf }).addSystems(Update, () => heard.push(...world.read(Rang)), { runIf });
    world.send(Rang, 'bell');
    expect([frame(), frame(), heard]).toEqual(['a', '', ['bell']]);
  });

  test('a system that was held back sees the changes that it missed', () => {
    const { app, world, frame } = tracedApp();
    const Enemy = component('Enemy');
    const seen = [];
    app.addSystems(Update, () => seen.push(...world.query(query(changed(Enemy)))), { runIf: () => world.entityCount === 5 });
    for (let i = 0; i < 5; i++) {
      world.spawn(Enemy);
      frame();
    }
    expect(seen).toEqual([1, 2, 3, 4, 5]);
  });
});
