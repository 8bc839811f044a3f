import { DirectionalLight, PointLight, SpotLight } from '../../../components/light.ts';
import { Straddling } from '../../../components/portal.ts';
import { DrawnTransform, GlobalTransform } from '../../../components/transform.ts';
import { readVector } from '../../../engine/ecs/column.ts';
import { Dormant } from '../../../engine/ecs/dormant.ts';
import { type Entity, NO_ENTITY } from '../../../engine/ecs/entity.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { writeLinear } from '../../../engine/math/color.ts';
import { axisLength, MATRIX_LANES, Z_AXIS } from '../../../engine/math/matrix.ts';
import { Similarity, takeAim } from '../../../engine/math/similarity.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { ByRoom } from '../../portals/by-room.ts';
import { ON_PLANE, type Opening, through } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { familyOf, rootOf } from '../../transform/hierarchy.ts';
import { EVERY_ROOM } from '../meshes/batches.ts';

type LightType = typeof DirectionalLight | typeof PointLight | typeof SpotLight;

/** One light, as this frame shows it. */
export class Source {
  readonly entity: Entity;
  readonly type: LightType;
  room = NO_ENTITY;
  /** Its scale is that of the link, if it has been carried past an aperture's plane, and otherwise 1. The rest is before that scale. */
  readonly pose = new Similarity();
  /** Linear, times the intensity. */
  readonly color = new Float32Array(3);
  range = Infinity;
  /** Radians from the axis. */
  innerAngle = Math.PI;
  outerAngle = Math.PI;
  crossesPortals = true;
  hasShadows = false;
  softness = 0;
  shadowDistance = 0;

  constructor(entity: Entity, type: LightType) {
    this.entity = entity;
    this.type = type;
  }

  get isSun(): boolean {
    return this.type === DirectionalLight;
  }
}

const KINDS = [DirectionalLight, PointLight, SpotLight].map((type) => ({ type, edited: query(type, changed(type, DrawnTransform)) }));
const Straddlers = query(changed(Straddling));

export function trackLights(world: World): void {
  const index = world.resource(Sources);
  for (const { type, edited } of KINDS) {
    for (const entity of world.removed(type)) index.delete(entity, type);
    for (const entity of world.query(edited).entities) index.update(entity, type);
  }
  for (const traveler of world.query(Straddlers).entities) index.updateFamily(traveler);
  for (const traveler of world.removed(Straddling)) index.updateFamily(traveler);
}

/** Every light that shines, by room. One that is hidden or dark is left out, and so takes nothing from the budgets. */
export class SourceIndex {
  readonly byRoom = new ByRoom<Source>();
  /** The rooms whose lights have changed since this was last emptied. */
  readonly changedRooms: Entity[] = [];
  readonly #world: World;
  readonly #byType = new Map<LightType, Map<Entity, Source>>(KINDS.map(({ type }) => [type, new Map()]));
  readonly #family: Entity[] = [];
  readonly #matrix = new Float64Array(MATRIX_LANES);
  readonly #through = new Similarity();
  readonly #point = vector3();

  constructor(world: World) {
    this.#world = world;
  }

  delete(entity: Entity, type: LightType): void {
    const source = this.#byType.get(type)?.get(entity);
    if (!source) return;
    this.#byType.get(type)?.delete(entity);
    this.byRoom.delete(source);
    this.changedRooms.push(source.room);
  }

  updateFamily(head: Entity): void {
    for (const member of familyOf(this.#world, head, this.#family)) {
      for (const { type } of KINDS) if (this.#world.has(member, type) && !this.#world.has(member, Dormant)) this.update(member, type);
    }
  }

  update(entity: Entity, type: LightType): void {
    const { color, intensity } = this.#world.columns(type as typeof PointLight);
    if (this.#world.columns(DrawnTransform).hidden[entity] || intensity[entity] === 0 || color[entity] === '#000000') {
      this.delete(entity, type);
      return;
    }
    const sources = this.#byType.get(type) as Map<Entity, Source>;
    const source = sources.get(entity) ?? new Source(entity, type);
    if (sources.has(entity)) this.changedRooms.push(source.room);
    sources.set(entity, source);
    this.#read(source);
    this.#place(source);
    this.byRoom.put(source, source.room);
    this.changedRooms.push(source.room);
  }

  #read(source: Source): void {
    const { entity, type } = source;
    const { color, intensity, range, shadows, softness, crossesPortals } = this.#world.columns(type as typeof PointLight);
    writeLinear(color[entity], intensity[entity], source.color, 0);
    source.crossesPortals = Boolean(crossesPortals[entity]);
    source.hasShadows = Boolean(shadows[entity]);
    source.softness = softness[entity];
    if (source.isSun) source.shadowDistance = this.#world.columns(DirectionalLight).shadowDistance[entity];
    else source.range = range[entity] ?? Infinity;
    if (type !== SpotLight) return;
    source.innerAngle = this.#world.columns(SpotLight).innerAngle[entity];
    source.outerAngle = this.#world.columns(SpotLight).outerAngle[entity];
  }

  #place(source: Source): void {
    const { entity, pose } = source;
    const { matrix, room, inEveryRoom } = this.#world.columns(DrawnTransform);
    const axis = entity * MATRIX_LANES + Z_AXIS;
    takeAim(readVector(matrix, entity, this.#matrix), pose);
    // A lamp may be drawn on the other side of a scaling link from the side for which its values are kept.
    pose.scale = axisLength(matrix, axis) / axisLength(this.#world.columns(GlobalTransform).matrix, axis) || 1;
    source.room = inEveryRoom[entity] ? EVERY_ROOM : room[entity];
    if (!inEveryRoom[entity] && !source.isSun) this.#reachThrough(source);
  }

  /** A lantern that is held out past an aperture's plane is in the room beyond. */
  #reachThrough(source: Source): void {
    const traveler = rootOf(this.#world, source.entity);
    if (!this.#world.has(traveler, Straddling)) return;
    const { byEntity } = this.#world.resource(Openings);
    for (const portal of this.#world.columns(Straddling).portals[traveler]) {
      const entry = byEntity.get(portal.aperture as Entity) as Opening;
      const exit = byEntity.get(portal.beyond as Entity) as Opening;
      if (entry.drawn.pose.localPoint(source.pose.position, this.#point)[2] >= -ON_PLANE) continue;
      through(entry, exit, 'drawn', this.#through).times(source.pose, this.#through).copy(source.pose);
      source.room = exit.drawn.room;
      return;
    }
  }
}

export const Sources = deviceResource('LightSources', (world) => new SourceIndex(world));
