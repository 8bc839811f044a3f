import { AssetLoaders } from '../../components/assets.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, PostUpdate } from '../../engine/app/frame.ts';
import { trackBones } from '../animation/bones.ts';
import { animationPlugin } from '../animation/plugin.ts';
import { placeModels } from '../levels/placing/place-models.ts';
import { buildInteriors } from '../shapes/build-interiors.ts';

/** Reads glTF and places it. The reader is fetched when the first file is. */
export async function modelPlugin(app: App): Promise<void> {
  await app.addPlugins(animationPlugin);
  app.world.resource(AssetLoaders).set('model', async () => (await import('./gltf/load-gltf.ts')).loadGltf);
  app.addSystems(BeforeStep, placeModels, { before: buildInteriors });
  app.addSystems(PostUpdate, placeModels, { before: [buildInteriors, trackBones] });
}
