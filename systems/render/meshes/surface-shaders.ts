import { Material } from '../../../components/material.ts';
import type { App, Plugin } from '../../../engine/app/app.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { query } from '../../../engine/ecs/query.ts';
import { resource } from '../../../engine/ecs/resource.ts';
import { invalidValue } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { quote, suggest } from '../../../engine/suggest.ts';
import { warnAbout } from '../../warn-about.ts';
import { withRenderer } from '../features.ts';
import { createMeshPipelines, type MeshPipelines } from './mesh-pipelines.ts';
import unpaintedCode from './unpainted.wgsl';

export interface SurfaceShader {
  /** What `Material.shader` knows it by. */
  readonly name: string;
  /** WGSL that has `fn paint(site: Site, surface: Surface) -> Surface`. */
  readonly code: string;
}

/** By name. `null` is that of a material that names none. */
const Compiled = resource('MeshPipelines', () => new Map<string | null, MeshPipelines>());
const Reported = resource('UnknownShaders', () => new Set<string>());

const Materials = query(Material);

/** A plugin that gives materials a shader of the game's own. Adding it, or the renderer after it, compiles it or throws `bad-shader`. */
export function surfaceShader({ name, code }: SurfaceShader): Plugin {
  if (typeof name !== 'string' || name === '') throw new TransomError(invalidValue('surfaceShader.name', name, 'a name'));
  if (typeof code !== 'string') throw new TransomError(invalidValue('surfaceShader.code', code, 'WGSL, as a string'));
  return (app: App): Promise<void> => withRenderer(app, ({ world }) => compile(world, name, code));
}

export async function compilePlainMaterial(world: World): Promise<void> {
  world.resource(Compiled).set(null, await createMeshPipelines(world, null, unpaintedCode));
}

/** One that replaces another of its name is taken up by the meshes that are already there. */
async function compile(world: World, name: string, code: string): Promise<void> {
  world.resource(Compiled).set(name, await createMeshPipelines(world, name, code));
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
