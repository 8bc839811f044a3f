import { FixedUpdate, getState, inState, PreUpdate, Startup, setState, state, Update } from 'transom-engine';
import { expect, test } from 'vitest';
import { codeOf } from '../ecs/refusal.ts';
import { smallApp, tracedApp } from './fixture.ts';

const Mode = state('Mode', ['menu', 'playing', 'over']);

function game() {
  const { app, world, frame, ...systems } = tracedApp('openMenu closeMenu begin play');
  app.addState(Mode);
  app.addSystems(Mode.onEnter.menu, systems.openMenu).addSystems(Mode.onExit.menu, systems.closeMenu);
  app.addSystems(Mode.onEnter.playing, systems.begin).addSystems(FixedUpdate, systems.play, { runIf: inState(Mode, 'playing', 'over') });
  return { app, world, frame };
}

test('the first value is entered once, in the first frame', () => {
  const { frame } = game();
  expect([frame(), frame()]).toEqual(['openMenu', '']);
});

test('a change waits for the next frame, and then exits before it enters', () => {
  const { app, world, frame } = game();
  app.addSystems(Update, () => setState(world, Mode, 'playing'));
  expect([frame(), getState(world, Mode)]).toEqual(['openMenu', 'menu']);
  expect([frame(), frame()]).toEqual(['closeMenu begin play', 'play']);
});

test.each([Startup, PreUpdate])('a value set in $name of the first frame is the one entered', (schedule) => {
  const { app, world, frame } = game();
  app.addSystems(schedule, () => setState(world, Mode, 'playing'));
  expect(frame()).toBe('begin play');
});

test('the last value set wins, and going nowhere runs nothing', () => {
  const { world, frame } = game();
  frame();
  setState(world, Mode, 'playing');
  setState(world, Mode, 'menu');
  expect(frame()).toBe('');
});

test('a value set on entering another is not lost', () => {
  const { app, world, frame } = game();
  app.addSystems(Mode.onEnter.menu, () => setState(world, Mode, 'playing'));
  expect([frame(), frame()]).toEqual(['openMenu', 'closeMenu begin play']);
});

test('each App has its own value', () => {
  const [one, two] = [game(), game()];
  setState(one.world, Mode, 'over');
  expect([one.frame(), two.frame()]).toEqual(['play', 'openMenu']);
});

test('an unknown value, or a state that was never added, is refused', () => {
  expect(codeOf(() => setState(game().world, Mode, 'paused'))).toBe('invalid-value');
  expect(codeOf(() => getState(smallApp().world, Mode))).toBe('unknown-state');
});
