import { AssetFailed, LoadedAssets, Meter, PendingWork } from '../../components/assets.ts';
import { Name } from '../../components/name.ts';
import { Warn } from '../../engine/app/warnings.ts';
import type { Asset } from '../../engine/assets/asset.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { type Fault, TransomError } from '../../engine/error.ts';
import { blameFile } from './file-error.ts';
import { loadFile } from './load-file.ts';

/** One reason to keep a file: a field of a component, or with no `user`, a hold that code has on it. */
export interface Use {
  readonly file: AssetFile;
  readonly user?: { readonly entity: Entity; readonly type: ComponentType; readonly field: string };
}

/** A file that is wanted as one kind of asset. */
export class AssetFile {
  readonly kind: string;
  readonly path: string;
  readonly uses = new Set<Use>();
  readonly loading = new AbortController();
  readonly warnings: Fault[] = [];
  /** Resolves when the load has ended, in whatever way. */
  settled!: Promise<void>;
  asset: Asset | undefined;
  error: TransomError | undefined;
  /** Whether the error and the warnings have been passed on. */
  isReported = false;

  constructor(kind: string, path: string) {
    this.kind = kind;
    this.path = path;
  }

  get isOver(): boolean {
    return this.asset !== undefined || this.error !== undefined;
  }
}

/** The files that a world wants. Each is loaded when it gets its first use, and dropped with its last. */
export class AssetLibrary {
  /** Counts the times that a file has become ready for a user, which may give systems more to do. */
  deliveries = 0;
  readonly #world: World;
  /** By path. A path has several only by mistake, when it is wanted as several kinds. */
  readonly #files = new Map<string, AssetFile[]>();

  constructor(world: World) {
    this.#world = world;
  }

  find(kind: string, path: string): AssetFile | undefined {
    return this.#files.get(path)?.find((file) => file.kind === kind);
  }

  use(kind: string, path: string, user?: Use['user']): Use {
    const use = { file: this.find(kind, path) ?? this.#start(kind, path), user };
    use.file.uses.add(use);
    if (use.file.isOver) this.#report(use);
    return use;
  }

  release(use: Use): void {
    const { file } = use;
    if (!file.uses.delete(use) || file.uses.size > 0) return;
    file.loading.abort();
    const others = this.#files.get(file.path)?.filter((other) => other !== file) ?? [];
    if (others.length > 0) this.#files.set(file.path, others);
    else this.#files.delete(file.path);
    this.#publish(file.path);
  }

  /** Its users take up the new asset as they do one that has just arrived. */
  replace(file: AssetFile, asset: Asset): void {
    file.asset = asset;
    this.#publish(file.path);
  }

  releaseAll(): void {
    for (const { uses, loading } of [...this.#files.values()].flat()) {
      loading.abort(new TransomError({ code: 'app-disposed', message: 'The App was disposed as it loaded.', fix: 'Make a new one.' }));
      for (const use of uses) this.release(use);
    }
  }

  #start(kind: string, path: string): AssetFile {
    const file = new AssetFile(kind, path);
    const pending = this.#world.resource(PendingWork);
    this.#files.set(path, [...(this.#files.get(path) ?? []), file]);
    this.#publish(path);
    file.settled = this.#load(file).finally(() => pending.delete(file.settled));
    pending.add(file.settled);
    return file;
  }

  async #load(file: AssetFile): Promise<void> {
    const { signal } = file.loading;
    const endTask = this.#world.resource(Meter).beginTask();
    try {
      file.asset = this.#shared(await loadFile(this.#world, file.kind, file.path, signal, file.warnings));
    } catch (cause) {
      file.error = blameFile(file.path, cause);
    }
    const isWanted = !signal.aborted;
    // A loader that failed on one part may still be reading others.
    file.loading.abort();
    if (isWanted) this.#publish(file.path);
    endTask();
    for (const use of file.uses) this.#report(use);
  }

  /** The asset of the same content, if one is loaded already. */
  #shared(asset: Asset): Asset {
    for (const other of this.#world.resource(LoadedAssets).values()) if (other.key === asset.key && other.kind === asset.kind) return other;
    return asset;
  }

  /** While a path is wanted as two kinds it stands for nothing, because `assetOf` would give one user the wrong kind. */
  #publish(path: string): void {
    const world = this.#world;
    const loaded = world.resource(LoadedAssets);
    const files = this.#files.get(path) ?? [];
    const asset = files.length === 1 ? files[0].asset : undefined;
    if (asset === loaded.get(path)) return;
    if (asset) loaded.set(path, asset);
    else loaded.delete(path);
    this.deliveries++;
    for (const { user } of files.flatMap(({ uses }) => [...uses])) {
      if (user && world.has(user.entity, user.type)) world.markChanged(user.entity, user.type);
    }
  }

  /** Whoever holds a file from code is told of its faults directly. */
  #report({ file, user }: Use): void {
    if (!user || file.isReported) return;
    file.isReported = true;
    const world = this.#world;
    const place = { entity: world.has(user.entity, Name) ? world.get(user.entity, Name).value : user.entity, field: user.field };
    for (const warning of file.warnings) world.resource(Warn)({ ...warning, ...place });
    if (!file.error) return;
    world.resource(Warn)({ ...file.error.fault, ...place });
    world.send(AssetFailed, { ...file.error.fault, ...place, path: file.path });
  }
}

export const Library = resource('AssetLibrary', (world) => new AssetLibrary(world));
