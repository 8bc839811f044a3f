import { readFileSync } from 'node:fs';
import * as transom from 'transom-engine';
import { expect, onTestFinished, test, vi } from 'vitest';
import { orderSystems } from '../../engine/app/order.ts';
import { listOf } from '../../engine/app/system.ts';
import { PLAIN, stage } from '../render/fixture.ts';

const { App, FixedUpdate, PostUpdate, PreUpdate, Render, Update } = transom;
const PUBLIC_SETS = new Map(
  Object.entries(transom)
    .filter(([name]) => name.endsWith('Systems'))
    .flatMap(([group, sets]) => Object.entries(sets).map(([name, set]) => [set, `${group}.${name}`])),
);

function schedulesInOrder() {
  const [app, ran] = [new App(), []];
  for (const schedule of [Render, PostUpdate, Update, FixedUpdate, PreUpdate]) app.addSystems(schedule, () => void ran.push(schedule));
  app.update();
  return ran;
}

/** Gives a function that lists what has since been said of a schedule. */
function recordRules() {
  const spies = ['addSystems', 'configureSets'].map((method) => vi.spyOn(App.prototype, method));
  for (const spy of spies) onTestFinished(() => spy.mockRestore());
  return (wanted) =>
    spies
      .flatMap(({ mock }) => mock.calls.map((call, i) => ({ call, turn: mock.invocationCallOrder[i] })))
      .sort((a, b) => a.turn - b.turn)
      .flatMap(({ call: [schedule, members, options = {}] }) => (schedule === wanted ? { members: listOf(members), options } : []));
}

test('the frame in docs/architecture.md is the one that runs', async () => {
  const schedules = schedulesInOrder();
  const rulesOf = recordRules();
  const { app } = await stage({ ...PLAIN, plugins: [transom.physicsPlugin, transom.animationPlugin] });
  function yours() {}
  for (const schedule of schedules) app.addSystems(schedule, yours);

  const real = schedules.flatMap((schedule) => {
    const names = orderSystems(schedule.name, rulesOf(schedule)).flatMap(({ system, rules }) =>
      system === yours ? 'Yours' : rules.flatMap(({ options }) => listOf(options.inSet)).flatMap((set) => PUBLIC_SETS.get(set) ?? []),
    );
    return names.filter((name, i) => name !== names[i - 1]).map((name) => `${schedule.name} ${name}`);
  });
  const page = readFileSync(new URL('../../docs/architecture.md', import.meta.url), 'utf8');
  const written = [...page.matchAll(/^\| `(\w+)` +\| `?([\w.]+)/gm)].map(([, schedule, set]) => `${schedule} ${set}`);
  expect(written).toEqual(real);
  for (const name of PUBLIC_SETS.values()) expect(page).toContain(name);
});
