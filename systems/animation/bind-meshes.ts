import { Morph, Rig, Skin } from '../../components/animation.ts';
import { Mesh } from '../../components/mesh.ts';
import { ChildOf } from '../../components/transform.ts';
import type { Geometry } from '../../engine/assets/geometry.ts';
import { Dormant } from '../../engine/ecs/dormant.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { added, changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { measureMesh } from '../shapes/measure-meshes.ts';
import { Deformation, Deformations, Deformed, morphOwnerOf } from './deformation.ts';
import { Envelope } from './envelope.ts';
import { SkinPose } from './skin-pose.ts';

const Envelopes = resource('Envelopes', () => new WeakMap<Geometry, Envelope>());
const Unbound = resource('UnboundMeshes', () => new Set<Entity>());

const Remade = query(Mesh, changed(Mesh, Skin, ChildOf));
const Rerigged = query(changed(Rig));
const NewlyMorphed = query(added(Morph));
const BINDINGS = [Mesh, Skin, ChildOf];

/** Works out afresh what deforms each mesh whose geometry, skin, bones or morph have come or gone. */
export function bindMeshes(world: World): void {
  const unbound = world.resource(Unbound);
  for (const type of BINDINGS) for (const entity of world.removed(type)) unbound.add(entity);
  for (const entity of world.query(Remade)) unbound.add(entity);
  for (const rig of world.query(Rerigged)) for (const entity of world.sources(rig, Skin)) unbound.add(entity);
  for (const entity of world.query(NewlyMorphed)) addWithChildren(world, entity, unbound);
  for (const entity of world.removed(Morph)) addWithChildren(world, entity, unbound);
  if (unbound.size === 0) return;
  for (const entity of unbound) bindMesh(world, entity);
  unbound.clear();
}

function addWithChildren(world: World, entity: Entity, out: Set<Entity>): void {
  out.add(entity);
  for (const child of world.sources(entity, ChildOf)) out.add(child);
}

function bindMesh(world: World, entity: Entity): void {
  const deformations = world.resource(Deformations);
  const deformation = deformationOf(world, entity);
  if (deformation) {
    deformations.set(entity, deformation);
    world.add(entity, Deformed);
    deformation.update();
  } else if (deformations.delete(entity)) {
    world.remove(entity, Deformed);
    if (world.has(entity, Mesh) && !world.has(entity, Dormant)) measureMesh(world, entity);
  }
}

function deformationOf(world: World, entity: Entity): Deformation | null {
  const geometry = world.has(entity, Mesh) && !world.has(entity, Dormant) && world.columns(Mesh).geometry[entity];
  if (!geometry) return null;
  const isMorphed = geometry.targets.length > 0 && morphOwnerOf(world, entity) !== null;
  const skin = world.has(entity, Skin) ? SkinPose.of(world, entity, envelopeOf(world, geometry).joints) : null;
  return skin || isMorphed ? new Deformation(world, entity, geometry, envelopeOf(world, geometry), skin) : null;
}

function envelopeOf(world: World, geometry: Geometry): Envelope {
  const envelopes = world.resource(Envelopes);
  const envelope = envelopes.get(geometry) ?? new Envelope(geometry);
  envelopes.set(geometry, envelope);
  return envelope;
}
