import { encodePng } from '../../node/encode-png.ts';
import { OutputFile } from '../../node/output-file.ts';
import { warnIfDepthWasCut } from '../budgets.ts';
import { loadGame } from '../load-game.ts';
import { readLevel } from '../read-level.ts';
import { type DrawingOptions, stageLevel } from '../stage.ts';
import { withDevice } from '../with-device.ts';

export async function render(file: string, options: DrawingOptions & { readonly out: string }): Promise<void> {
  const level = await readLevel(file);
  const output = new OutputFile(options.out, options.game ? [file, options.game] : [file], '--out');
  const game = await loadGame(options.game);
  const image = await withDevice(options.optionalFeatures, async (device) => {
    const { app, surface } = await stageLevel(device, level, game, options);
    warnIfDepthWasCut(app.world, options);
    return surface.read().finally(() => app.dispose());
  });
  output.write(encodePng(image));
}
