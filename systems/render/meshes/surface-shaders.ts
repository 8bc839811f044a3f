import { Material } from '../../../components/material.ts';
import type { App, Plugin } from '../../../engine/app/app.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { query } from '../../../engine/ecs/query.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import { invalidValue } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { quote, suggest } from '../../../engine/suggest.ts';
import { warnAbout } from '../../warn-about.ts';
import { Keeper } from '../device-keeper.ts';
import { withRenderer } from '../features.ts';
import { Gpu, type RenderDevice } from '../gpu.ts';
import { createMeshPipelines, type MeshPipelines } from './mesh-pipelines.ts';
import unpaintedCode from './unpainted.wgsl';

/** A game's own WGSL, which has the last word on the surface of each material that names it. */
export interface SurfaceShader {
  /** What `Material.shader` knows it by. */
  readonly name: string;
  /** WGSL that has `fn paint(site: Site, surface: Surface) -> Surface`. */
  readonly code: string;
}

/** By name. `null` is that of a material that names none. */
const Compiled = deviceResource('MeshPipelines', () => new Map<string | null, MeshPipelines>());
const Sources = resource('SurfaceShaders', () => new Map<string | null, string>([[null, unpaintedCode]]));
const Reported = resource('UnknownShaders', () => new Set<string>());

const Materials = query(Material);

/** A plugin that gives materials a shader of the game's own. Adding it, or the renderer after it, compiles it or throws `bad-shader`. */
export function surfaceShader(shader: SurfaceShader): Plugin {
  check(shader);
  return (app: App): Promise<void> =>
    withRenderer(app, async ({ world }) => {
      const batch = new ShaderBatch(world, [shader]);
      await batch.compile();
      batch.putToUse();
    });
}

function check({ name, code }: SurfaceShader): void {
  if (typeof name !== 'string' || name === '') throw new TransomError(invalidValue('surfaceShader.name', name, 'a name'));
  if (typeof code !== 'string') throw new TransomError(invalidValue('surfaceShader.code', code, 'WGSL, as a string'));
}

export async function compileMaterials(world: World): Promise<void> {
  const compiled = world.resource(Compiled);
  await Promise.all(
    Array.from(world.resource(Sources), async ([name, code]) => compiled.set(name, await createMeshPipelines(world, name, code))),
  );
}

/** Shaders that are compiled ahead of their use. */
export class ShaderBatch {
  readonly #world: World;
  readonly #shaders: readonly SurfaceShader[];
  #compiled: readonly MeshPipelines[] = [];
  #gpu: RenderDevice | undefined;

  constructor(world: World, shaders: readonly SurfaceShader[]) {
    for (const shader of shaders) check(shader);
    this.#world = world;
    this.#shaders = world.hasResource(Keeper) ? shaders.filter(({ name, code }) => world.resource(Sources).get(name) !== code) : [];
  }

  /** Does nothing a second time, unless the device has been lost since. */
  async compile(): Promise<void> {
    if (this.#shaders.length === 0 || this.#gpu?.isLost === false) return;
    const world = this.#world;
    const compileAll = (): Promise<MeshPipelines[]> =>
      Promise.all(this.#shaders.map(({ name, code }) => createMeshPipelines(world, name, code)));
    this.#compiled = await world.resource(Keeper).use(compileAll);
    this.#gpu = world.resource(Gpu);
  }

  putToUse(): void {
    for (const [i, shader] of this.#shaders.entries()) putToUse(this.#world, shader, this.#compiled[i]);
  }
}

/** One that replaces another of its name is taken up by the meshes that are already there. */
function putToUse(world: World, { name, code }: SurfaceShader, pipelines: MeshPipelines): void {
  world.resource(Sources).set(name, code);
  world.resource(Compiled).set(name, pipelines);
  for (const entity of world.query(Materials)) if (world.columns(Material).shader[entity] === name) world.markChanged(entity, Material);
}

export function pipelinesOfMaterial(world: World, entity: Entity): MeshPipelines {
  const compiled = world.resource(Compiled);
  const name = world.columns(Material).shader[entity];
  if (name !== null && !compiled.has(name)) reportUnknown(world, entity, name);
  return compiled.get(name) ?? (compiled.get(null) as MeshPipelines);
}

function reportUnknown(world: World, entity: Entity, name: string): void {
  if (world.resource(Reported).has(name)) return;
  world.resource(Reported).add(name);
  const nearest = suggest(
    name,
    [...world.resource(Compiled).keys()].filter((known) => known !== null),
  );
  const message = `There is no surface shader called ${quote(name)}, so the material is drawn without.`;
  const fix = nearest ? `Did you mean ${quote(nearest)}?` : 'Add it as a plugin, with surfaceShader({ name, code }).';
  warnAbout(world, entity, { code: 'unknown-shader', field: 'Material.shader', message, fix });
}
