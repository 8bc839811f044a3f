import { expect, test } from 'vitest';
import { folderWith, level } from '../cli/fixture.ts';
import { box, twoRooms } from './fixture.ts';

test('transom check warns of what the level and its game make, by line where it can, and exits 0', () => {
  const wardrobe = box(undefined, [0, 1.5, 2.6], [2, 3, 0.5], '#c04040', { InRoom: 'den', Collider: {} });
  const rug = box(undefined, [1, -0.01, 2], [2, 0.02, 2], '#c04040', { InRoom: 'hall' });
  const { run } = folderWith({
    'level.json': JSON.stringify(level(...twoRooms(), wardrobe, rug, { name: 'spare', Aperture: {} })).replaceAll('},{', '},\n{'),
    'game.ts': `
      import { Aperture, Name, Startup } from 'transom-engine';
      export default (app) => app.addSystems(Startup, (world) => void world.spawn(Aperture, Name({ value: 'made' })));`,
  });
  const { status, stdout, stderr } = run('check', 'level.json', '--game', 'game.ts');
  expect({ status, stdout }, stderr).toEqual({ status: 0, stdout: 'level.json: no errors, 4 warnings\n' });
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/level.json:7:\d+: entity "spare".*No link/),
    expect.stringMatching(/level.json:4:\d+: entity "out".*the Mesh at \[0, 1.5, 2.6\] in "den"/),
    expect.stringMatching(/level.json:6:\d+: entity 5: .*the Interior of "hall"/),
    expect.stringMatching(/level.json: entity "made".*No link/),
  ]);
});

test('with --pixels, a crossing fails where the view budget runs out, and only there', () => {
  const [hall, den, entry, exit] = twoRooms({ scale: 0.5 });
  const Aperture = { width: 5, height: 3 };
  const onward = [
    { name: 'yard', Room: { background: '#ffffff' } },
    box('wall', [0, 0, 1], [40, 40, 1], '#000000', { InRoom: 'yard' }),
    { InRoom: 'den', Transform: { position: [0, 1, 0] }, Aperture, PortalLink: { to: 'far', oneWay: true, viewOnly: true } },
    { name: 'far', InRoom: 'yard', Aperture },
  ];
  const sound = JSON.parse(JSON.stringify(twoRooms({ scale: 0.5, link: { oneWay: true } })).replace(/"(hall|den|in|out)"/g, '"$1-2"'));
  const resources = { ViewBudget: { maxDepth: 1 } };
  const { run } = folderWith({ 'level.json': { ...level(hall, den, entry, exit, ...onward, ...sound), resources } });
  const { status, stdout, stderr } = run('check', 'level.json', '--pixels');
  expect(status, stderr).toBe(1);
  expect(stdout).toMatch(/^character: 1 passed, 2 failed, 0 skipped.*\nball: 3 passed/);
  expect(stderr.match(/entity "\w+"/g)).toEqual(['entity "in"', 'entity "out"']);
  expect(stderr).toMatch(/\d% of the picture changes/);
});
