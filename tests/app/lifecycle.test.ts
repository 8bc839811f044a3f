import { component, Render, Time, Update } from 'transom-engine';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { codeOf } from '../ecs/refusal.ts';
import { smallApp, tracedApp } from './fixture.ts';

afterEach(() => vi.useRealTimers());

describe('plugins', () => {
  test('run in order, each awaited and each once, however they are nested', async () => {
    const built = [];
    const base = async () => built.push(await 'base');
    const feature = async (app) => {
      await app.addPlugins(base);
      built.push('feature');
    };
    await smallApp().addPlugins([feature, [base]], () => built.push('game'), feature);
    expect(built).toEqual(['base', 'feature', 'game']);
  });

  test('the App will not start until they have loaded', async () => {
    const app = smallApp();
    const loading = app.addPlugins(async () => {});
    expect([codeOf(() => app.update()), codeOf(() => app.run())]).toEqual(['plugins-loading', 'plugins-loading']);
    await loading;
    expect(codeOf(() => app.update())).toBeUndefined();
  });

  test('a failure reaches the caller, and stops those after it', async () => {
    const later = vi.fn();
    await expect(smallApp().addPlugins(() => Promise.reject(new RangeError()), later)).rejects.toThrow(RangeError);
    await expect(smallApp().addPlugins({}, later)).rejects.toMatchObject({ code: 'invalid-value' });
    expect(later).not.toHaveBeenCalled();
  });
});

test('a registered component needs a namespace and a name of its own', () => {
  const Health = component('mygame:Health');
  const app = smallApp().register(Health, Health);
  expect(codeOf(() => app.register(component('Health')))).toBe('plain-component-name');
  expect(codeOf(() => app.register(component('mygame:Health')))).toBe('duplicate-component');
});

describe('running', () => {
  test('with no host, a timer keeps the game at real time until it is stopped', () => {
    vi.useFakeTimers();
    const app = smallApp();
    app.run();
    vi.advanceTimersByTime(1600);
    app.stop();
    vi.advanceTimersByTime(5000);
    expect([app.world.resource(Time).steps, vi.getTimerCount()]).toEqual([96, 0]);
  });

  test('a frame that throws stops the timer', () => {
    vi.useFakeTimers();
    const app = smallApp().addSystems(Update, () => {
      throw new Error('once');
    });
    app.run();
    expect(() => vi.advanceTimersByTime(100)).toThrow('once');
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a host's runner is started once for each run, and stopped once", () => {
    const calls = [];
    const app = smallApp().setRunner(() => {
      calls.push('start');
      return () => calls.push('stop');
    });
    for (const method of ['run', 'run', 'stop', 'stop', 'run', 'dispose']) app[method]();
    expect(calls).toEqual(['start', 'stop', 'start', 'stop']);
  });

  test('a system cannot start a frame, and the App survives its error', () => {
    const { app, frame, a } = tracedApp();
    app.addSystems(Update, [vi.fn().mockImplementationOnce(() => app.update()), a]);
    expect([codeOf(frame), frame()]).toEqual(['nested-update', 'a']);
  });
});

describe('dispose', () => {
  test('cleans up once, last first, and ends the App for good', () => {
    const freed = [];
    const app = smallApp();
    for (const name of ['device', 'buffer']) app.onDispose(() => freed.push(name));
    app.dispose();
    app.dispose();
    expect(freed).toEqual(['buffer', 'device']);
    expect([codeOf(() => app.update()), codeOf(() => app.run())]).toEqual(['app-disposed', 'app-disposed']);
  });

  test('from a system, lets the frame finish first', () => {
    const { app, frame, draw, free } = tracedApp('draw free');
    app
      .addSystems(Update, () => app.dispose())
      .addSystems(Render, draw)
      .onDispose(free);
    expect(frame()).toBe('draw free');
  });

  test('from a system, cleans up even if the frame then fails', () => {
    const [app, free] = [smallApp(), vi.fn()];
    app.addSystems(Update, [() => app.dispose(), (world) => world.handle(9)]).onDispose(free);
    expect(codeOf(() => app.update())).toBe('dead-entity');
    expect(free).toHaveBeenCalledOnce();
  });
});
