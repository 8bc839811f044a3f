// Runs the game in Node, with no browser and no GPU.
import { App, corePlugins, type Entity, findFlaws, Input, openLevel, roomOf, tryPortals, type World } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, onTestFinished, test } from 'vitest';
import { Purse } from '../src/coins.ts';
import game from '../src/game.ts';

async function start(): Promise<{ app: App; world: World; find: (name: string) => Entity }> {
  const app = await new App().addPlugins(corePlugins, nodeFiles({ base: 'public', pictures: false }), game);
  onTestFinished(() => app.dispose());
  const { named, warnings } = await openLevel(app, 'level.json');
  expect(warnings).toEqual([]);
  return { app, world: app.world, find: (name) => named.get(name) ?? expect.fail(`Nothing in the level is named ${name}.`) };
}

function play(app: App, seconds: number): void {
  for (let step = 0; step < seconds * 60; step++) app.update();
}

test('the level has no flickering surface, blocked exit or unlinked aperture', async () => {
  const { world } = await start();
  expect(findFlaws(world)).toEqual([]);
});

test('a character and a ball can pass every portal, both ways', async () => {
  const { app } = await start();
  const trials = await tryPortals(app);
  expect(trials.flatMap(({ flaw }) => flaw ?? [])).toEqual([]);
  expect(trials.map(({ outcome }) => outcome)).toContain('passed');
});

test('walking ahead leads through the shed to a coin in the hall', async () => {
  const { app, world, find } = await start();
  world.resource(Input).press('KeyW');
  play(app, 4);
  expect(roomOf(world, find('player'))).toBe(find('hall'));
  expect(world.resource(Purse).coins).toBe(1);
});
