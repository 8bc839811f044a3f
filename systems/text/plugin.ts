import { Preparers } from '../../components/assets.ts';
import type { App } from '../../engine/app/app.ts';
import { PostUpdate } from '../../engine/app/frame.ts';
import { withRenderer } from '../render/features.ts';
import { surfaceShader } from '../render/meshes/surface-shaders.ts';
import { buildInteriors } from '../shapes/build-interiors.ts';
import { measureMeshes } from '../shapes/measure-meshes.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { buildText, prepareText, TEXT_SHADER } from './build-text.ts';
import { openPen } from './canvas.ts';
import code from './text.wgsl';
import { Typesetter, Typesetting } from './typesetter.ts';
import { fontWatcher, webFonts } from './watch-fonts.ts';

/** Draws `Text`. In an App with no renderer it does nothing, and needs no canvas. */
export function textPlugin(app: App): Promise<void> {
  plugIn(app.world, 'Text');
  return withRenderer(app, async ({ world }) => {
    world.insertResource(Typesetting, new Typesetter(await openPen(world)));
    await app.addPlugins(surfaceShader({ name: TEXT_SHADER, code }));
    world.resource(Preparers).push(prepareText);
    const fonts = webFonts();
    const systems = fonts ? [fontWatcher(app, fonts), buildText] : [buildText];
    app.addSystems(PostUpdate, systems, { chain: true, late: true, after: buildInteriors, before: measureMeshes });
  });
}
