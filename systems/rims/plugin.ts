import type { App } from '../../engine/app/app.ts';
import { Render } from '../../engine/app/frame.ts';
import { Drawing, RenderSystems } from '../render/drawing.ts';
import { withRenderer } from '../render/features.ts';
import { TranslucentSources } from '../render/translucents.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { RimPainter } from './draw-rims.ts';
import code from './rim.wgsl';
import { Rims, rimLayout } from './rim-table.ts';
import { uploadRims } from './upload-rims.ts';

/** Draws `Rim`. In an App with no renderer it does nothing. */
export function rimPlugin(app: App): Promise<void> {
  plugIn(app.world, 'Rim');
  return withRenderer(app, async ({ world }) => {
    const options = { label: 'rims', code, transparent: true, buffers: [rimLayout()], primitive: { topology: 'triangle-strip' } } as const;
    const painter = new RimPainter(world, await world.resource(Drawing).createPipeline(options));
    world.resource(TranslucentSources).push((view, panes) => painter.list(view, panes));
    app.addSystems(Render, uploadRims, { inSet: RenderSystems.Prepare });
    app.onDispose(() => world.resource(Rims).instances.destroy());
  });
}
