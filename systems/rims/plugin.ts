import type { App } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Drawing, RenderSystems } from '../render/drawing.ts';
import { onEachDevice, withRenderer } from '../render/features.ts';
import { TranslucentSources } from '../render/translucents.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { RimPainter } from './draw-rims.ts';
import code from './rim.wgsl';
import { rimLayout } from './rim-table.ts';
import { uploadRims } from './upload-rims.ts';

/** Draws `Rim`. In an App with no renderer it does nothing. */
export function rimPlugin(app: App): Promise<void> {
  plugIn(app.world, 'Rim');
  return withRenderer(app, async () => {
    await onEachDevice(app, compileRims);
    app.addSystems(Render, uploadRims, { inSet: RenderSystems.Prepare });
  });
}

async function compileRims(world: World): Promise<void> {
  const options = { label: 'rims', code, transparent: true, buffers: [rimLayout()], primitive: { topology: 'triangle-strip' } } as const;
  const painter = new RimPainter(world, await world.resource(Drawing).createPipeline(options));
  world.resource(TranslucentSources).push((view, panes) => painter.list(view, panes));
}
