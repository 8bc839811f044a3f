import { openLevel } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { expect, test, vi } from 'vitest';
import { folderWith, level, plainRoom } from '../cli/fixture.ts';
import { SETUPS, stage } from '../render/fixture.ts';
import { basis } from './gpu-pictures.ts';
import { paintPixels, source } from './saved-pictures.ts';

const [TOP, BOTTOM] = [
  [200, 60, 40, 255],
  [40, 80, 200, 255],
];
const halves = (width, height) => paintPixels(width, height, (_, y) => (y < height / 2 ? TOP : BOTTOM));
const FILES = {
  'halves.png': await source(halves(16, 16)).png().toBuffer(),
  'etc1s.ktx2': await basis(halves(16, 16), { isUASTC: false }),
  'uastc.ktx2': await basis(halves(16, 16), { isUASTC: true }),
  'odd.ktx2': await basis(halves(15, 16), { isUASTC: true }),
};
/** ETC1S keeps 5 bits of each channel. */
const LOSS = 8;

const poster = (image) => ({
  InRoom: 'hall',
  Transform: { position: [0, 0, -1] },
  Mesh: { size: [2, 2, 0.01] },
  Material: { color: '#ffffff', unlit: true, colorMap: { image } },
});

test.each(SETUPS.filter(({ samples }) => samples === 1))(
  'an opened level is drawn whole, with nothing to compile: $name',
  async (setup) => {
    for (const [name, bytes] of Object.entries(FILES)) {
      const { path } = folderWith({ [name]: bytes, 'level.json': level(...plainRoom('hall', '#000000'), poster(name)) });
      const { app, device, picture } = await stage(setup, { width: 16, height: 16 });
      await app.addPlugins(nodeFiles({ device }));
      await openLevel(app, path('level.json'));
      const compiles = ['createRenderPipeline', 'createRenderPipelineAsync'].map((method) => vi.spyOn(device, method));
      const { data } = await picture(1 / 60);
      for (const compile of compiles) expect(compile, name).not.toHaveBeenCalled();
      vi.restoreAllMocks();
      const errorAt = (y, wanted) => Math.max(...wanted.map((value, lane) => Math.abs(data[(y * 16 + 8) * 4 + lane] - value)));
      expect(Math.max(errorAt(2, TOP), errorAt(13, BOTTOM)), name).toBeLessThanOrEqual(LOSS);
    }
  },
);
