import type { ModelFile } from '../../components/model.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import type { AudioClip } from '../../engine/assets/audio-clip.ts';
import type { Picture } from '../../engine/assets/picture.ts';
import { invalidValue } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { Library } from './library.ts';
import { unlessAborted, type WaitOptions, whileLoading } from './until-loaded.ts';

/** Keeps a file loaded, so that a component which names its path has it at once. */
export interface HeldAsset<Held extends Asset = Asset> {
  readonly asset: Held;
  /** The file is dropped when no hold and no component is left. */
  release(): void;
}

/** Loads a file and holds it, or rejects with what is wrong with it. It runs no frame, so a plugin may await it. */
export function preload(world: World, kind: 'picture', path: string, options?: WaitOptions): Promise<HeldAsset<Picture>>;
export function preload(world: World, kind: 'model', path: string, options?: WaitOptions): Promise<HeldAsset<ModelFile>>;
export function preload(world: World, kind: 'audio', path: string, options?: WaitOptions): Promise<HeldAsset<AudioClip>>;
export function preload(world: World, kind: string, path: string, options: WaitOptions = {}): Promise<HeldAsset> {
  return whileLoading(world, options, async (signal) => {
    if (typeof path !== 'string' || path.trim() === '') throw new TransomError(invalidValue('preload', path, 'a kind, then a path'));
    const library = world.resource(Library);
    const use = library.use(kind, path);
    try {
      await unlessAborted(use.file.settled, signal);
      if (use.file.error) throw use.file.error;
      return { asset: use.file.asset as Asset, release: () => library.release(use) };
    } catch (error) {
      library.release(use);
      throw error;
    }
  });
}
