import { AssetLoaders, Handovers } from '../../components/assets.ts';
import type { App } from '../../engine/app/app.ts';
import { PostUpdate, Render } from '../../engine/app/frame.ts';
import type { Loader } from '../../engine/assets/loader.ts';
import type { World } from '../../engine/ecs/world.ts';
import { Library } from './library.ts';
import { trackAssets } from './track-assets.ts';

const loadPicture: Loader = (bytes, context) => context.decodePicture(bytes, context.path);

export function assetPlugin(app: App): void {
  app.world.resource(AssetLoaders).set('picture', async () => loadPicture);
  app.addSystems(PostUpdate, trackAssets, { late: true });
  app.addSystems(Render, releaseHandovers, { late: true });
  app.onDispose(() => app.world.resource(Library).releaseAll()).onDispose(() => releaseHandovers(app.world));
}

function releaseHandovers(world: World): void {
  const handovers = world.resource(Handovers);
  while (handovers.length > 0) handovers.pop()?.();
}
