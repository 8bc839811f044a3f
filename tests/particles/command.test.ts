import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { expectRefusal, folderWith, level, plainRoom } from '../cli/fixture.ts';

const withEmitter = (values) =>
  level(...plainRoom('hall', '#204060'), { InRoom: 'hall', Transform: { position: [0, 0, -2] }, ParticleEmitter: values });

test("render draws a level's pre-warmed emitter, with the picture that it names", () => {
  const image = Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.of(0xc0, 0x80, 0x40, 0xff) });
  const scene = withEmitter({ prewarm: 1, speed: [0, 0], size: [1, 1], image: 'puff.png' });
  const { at, stderr } = folderWith({ 'level.json': scene, 'puff.png': PNG.sync.write(image) }).render();
  expect([at(16, 10), at(0, 0), stderr]).toEqual(['#c08040', '#204060', '']);
});

test('check names a bad field and a missing picture', () => {
  const { run } = folderWith({ 'level.json': withEmitter({ lifetime: 2 }), 'other.json': withEmitter({ image: 'lost.png' }) });
  expectRefusal(run('check', 'level.json'), 1, 'ParticleEmitter.lifetime', 'A range, in seconds.');
  expectRefusal(run('check', 'other.json'), 1, 'lost.png');
});
