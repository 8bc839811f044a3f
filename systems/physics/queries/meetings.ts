// What a ray meets in one room.

import { vec3d } from 'wgpu-matrix';
import type { World } from '../../../engine/ecs/world.ts';
import { heightAbove } from '../../../engine/math/plane.ts';
import { vector3 } from '../../../engine/math/vector.ts';
import { empty } from '../../../engine/pool.ts';
import type { Opening } from '../../portals/opening.ts';
import type { RayHit } from '../ray-port.ts';
import { FLUSH } from '../scenery/seam.ts';
import { type Space, Spaces } from '../space.ts';
import type { Tag } from '../tag.ts';
import { castAtBox } from './cast-at-box.ts';
import type { Stretch } from './follow.ts';
import { gatePlanesOf } from './obstacles.ts';
import { isThereFor, type QueryFilter } from './query.ts';
import type { Vicinity } from './vicinity.ts';

interface Trial extends RayHit {
  /** Working space. */
  readonly way: Float64Array;
}

/** Finds where a stretch first meets a collider that is really there, and holds that until it is next asked. */
export class FirstMeeting implements RayHit {
  gone = 0;
  readonly normal = vector3();
  readonly #world: World;
  readonly #trial: Trial = { gone: 0, normal: vector3(), way: vector3() };
  readonly #near: Tag[] = [];
  #space!: Space;

  constructor(world: World) {
    this.#world = world;
  }

  find(stretch: Stretch, filter: QueryFilter, vicinity?: Vicinity): Tag | undefined {
    const space = this.#world.resource(Spaces).byRoom.get(stretch.room);
    if (!space) return undefined;
    const trial = this.#trial;
    let first: Tag | undefined;
    for (const tag of vicinity?.holds(stretch) ? vicinity.tags : this.#tagsAlong(space, stretch)) {
      if (!isThereFor(this.#world, tag, filter) || !meets(space, stretch, tag, trial)) continue;
      if (first && (trial.gone - this.gone || tag.part.entity - first.part.entity) >= 0) continue;
      // The game's filter is called once Rapier has returned, since it swallows what a callback throws.
      if (filter.where && !filter.where(tag.part.entity)) continue;
      first = tag;
      this.gone = trial.gone;
      vec3d.copy(trial.normal, this.normal);
    }
    return first;
  }

  #tagsAlong(space: Space, { from, along, reach }: Stretch): readonly Tag[] {
    this.#space = space;
    empty(this.#near);
    space.placeColliders();
    space.rays.forEachNear(from, along, reach, this.#visit);
    for (const tag of space.fresh) this.#near.push(tag);
    return this.#near;
  }

  readonly #visit = (handle: number): false => {
    const tag = this.#space.tagOf(handle);
    if (tag && !this.#space.fresh.has(tag)) this.#near.push(tag);
    return false;
  };
}

function meets(space: Space, stretch: Stretch, tag: Tag, out: Trial): boolean {
  if (!castAt(space, tag, stretch.from, stretch.along, stretch.reach, out)) return false;
  return (tag.copy ? meetsBody(space, stretch, tag, out) : meetsScenery(space, stretch, tag, out)) && out.gone <= stretch.reach;
}

function castAt(space: Space, { collider, solid }: Tag, from: Float64Array, along: Float64Array, reach: number, out: Trial): boolean {
  const box = solid?.form.kind === 'box' && solid.form;
  if (!box) space.placeColliders();
  if (!(box ? castAtBox(box, from, along, reach, out.way, out) : space.rays.castAt(collider, from, along, reach, out))) return false;
  if (vec3d.lengthSq(out.normal) === 0) vec3d.negate(along, out.normal);
  return true;
}

/** A ray that meets a straddler's ghost half may go on to meet its real one. */
function meetsBody(space: Space, { from, along, reach }: Stretch, tag: Tag, hit: Trial): boolean {
  if (tag.copy?.sheet.isRemote) return false;
  let [enters, leaves] = [hit.gone, reach];
  for (const plane of gatePlanesOf(tag)) {
    const [height, climb] = [heightAbove(plane, from), vec3d.dot(plane, along)];
    if (climb > 0) enters = Math.max(enters, -height / climb);
    else if (climb < 0) leaves = Math.min(leaves, -height / climb);
    else if (height < 0) return false;
  }
  if (enters > leaves) return false;
  if (enters === hit.gone) return true;
  if (!castAt(space, tag, vec3d.addScaled(from, along, enters), along, leaves - enters, hit)) return false;
  hit.gone += enters;
  return true;
}

/** An aperture wins against a wall in its own plane, going in and coming out. */
function meetsScenery(space: Space, stretch: Stretch, tag: Tag, hit: Trial): boolean {
  const { wayIn, wayOut } = stretch;
  if (wayIn && isOn(wayIn, stretch, hit) && !meetsPastWall(space, stretch, wayIn, tag, hit)) return false;
  return !wayOut || !isOn(wayOut, stretch, hit);
}

function isOn({ simulated, halfSpan }: Opening, { from, along }: Stretch, { gone }: RayHit): boolean {
  return simulated.pose.localPoint(vec3d.addScaled(from, along, gone))[2] <= FLUSH * halfSpan;
}

/** The rest of the collider is looked for from just clear of the exit, and the face that is found is then met by the true ray. */
function meetsPastWall(space: Space, { from, along }: Stretch, exit: Opening, tag: Tag, hit: Trial): boolean {
  const lift = exit.simulated.pose.vector([0, 0, FLUSH * exit.halfSpan]);
  if (!castAt(space, tag, vec3d.add(from, lift), along, Infinity, hit)) return false;
  if (hit.gone > 0) hit.gone = Math.max(hit.gone + vec3d.dot(lift, hit.normal) / vec3d.dot(along, hit.normal), 0);
  return true;
}
