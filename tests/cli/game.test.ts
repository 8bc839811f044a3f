import { expect, test } from 'vitest';
import { expectRefusal, folderWith, level, plainRoom } from './fixture.ts';

const healthGame = `
  import { type App, component, field } from 'transom-engine';
  const Health = component('mygame:Health', { points: field.number(10, { min: 0 }) });
  export default (app: App): App => app.register(Health);
`;

test("a TypeScript game's components are known, and checked", () => {
  const { run } = folderWith({
    'my game/main.ts': healthGame,
    'good.json': level({ 'mygame:Health': { points: 3 } }),
    'bad.json': level({ name: 'ogre', 'mygame:Health': { points: -3 } }),
  });
  expect(run('check', 'good.json', '--game', 'my game/main.ts')).toMatchObject({ status: 0, stderr: '' });
  expectRefusal(run('check', 'bad.json', '--game', 'my game/main.ts'), 1, 'ogre', 'points');
});

test("a game and its dependencies get the command's own engine, whatever is installed beside them", () => {
  const { render } = folderWith({
    'level.json': level({ name: 'hall', Room: {} }),
    'node_modules/transom-engine/index.js': 'throw new Error("the wrong engine")',
    'node_modules/paint/index.js': `
      import { Room } from 'transom-engine';
      export const paint = (world, room) => world.set(room, Room, { background: '#c08040' });`,
    'game.js': `
      import { paint } from 'paint';
      import { Camera, InRoom, query, Room, Startup } from 'transom-engine';
      export default (app) => app.addSystems(Startup, (world) => {
        const [room] = world.query(query(Room));
        paint(world, room);
        world.spawn(InRoom(room), Camera({ toneMapping: 'none' }));
      });`,
  });
  expect(render('--game', 'game.js').at(5, 5)).toBe('#c08040');
});

test('each file keeps its import.meta.url, logs stay off standard output, and a timer does not hold the command', () => {
  const { run } = folderWith({
    'level.json': level(),
    'data/word.txt': 'lintel',
    'data/read.cjs': 'module.exports = (url) => require("fs").readFileSync(url, "utf8");',
    'data/word.ts': `import read from './read.cjs'; export const word: string = read(new URL('word.txt', import.meta.url));`,
    'game.mjs': `import { word } from './data/word.ts'; console.log(word); setInterval(() => {}, 1000); export default () => {};`,
  });
  const { status, stdout, stderr } = run('check', 'level.json', '--game', 'game.mjs');
  expect({ status, stderr }).toEqual({ status: 0, stderr: 'lintel\n' });
  expect(stdout).not.toContain('lintel');
});

test.each([
  ['is missing', undefined, []],
  ['does not compile', '\nexport default (', ['game.ts:2']],
  ['imports what is not there', 'import "./gone.ts";', ['gone.ts']],
  ['imports a name that the engine lacks', 'import { Portel } from "transom-engine"; export default Portel;', ['Portel']],
  ['throws as it loads', '\n\nthrow new Error("no hinges");', ['no hinges', 'game.ts:3']],
  ['has a plugin that throws', 'export default async () => { throw new Error("no hinges"); };', ['no hinges', 'game.ts:1']],
  ['has no default function', 'export const plugin = () => {};', ['default']],
])('a game that %s is refused', (_, source, words) => {
  const { run } = folderWith({ 'level.json': level(), ...(source && { 'game.ts': source }) });
  expectRefusal(run('check', 'level.json', '--game', 'game.ts'), 1, 'game.ts', ...words);
});

test('a game that adds physics itself works with every command', async () => {
  const { run, render, play } = folderWith({
    'level.json': level(...plainRoom('hall', '#204060'), {
      InRoom: 'hall',
      Transform: { position: [0, -3, 0] },
      Collider: { shape: 'box' },
    }),
    'game.js': `
      import { castRay, physicsPlugin, query, Room, Update } from 'transom-engine';
      export default async (app) => {
        await app.addPlugins(physicsPlugin);
        app.addSystems(Update, (world) => {
          const [room] = world.query(query(Room));
          console.log('floor at', castRay(world, { room, origin: [0, 0, 0], direction: [0, -1, 0] }).distance);
        });
      };`,
  });
  const game = ['--game', 'game.js'];
  const foundFloor = { stderr: expect.stringContaining('floor at 2.5') };
  expect(run('check', 'level.json', ...game)).toMatchObject({ status: 0, ...foundFloor });
  expect(render(...game)).toMatchObject(foundFloor);
  expect(run('simulate', 'level.json', '--seconds', '0.1', ...game)).toMatchObject({ status: 0, ...foundFloor });
  expect(run('bench', 'level.json', '--size', '8x8', '--frames', '1', ...game)).toMatchObject({ status: 0, ...foundFloor });
  expect(await (await fetch(new URL('player.js', await play(...game)))).text()).toContain('floor at');
});
