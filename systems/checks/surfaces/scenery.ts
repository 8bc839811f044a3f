import { mat4d, vec3d } from 'wgpu-matrix';
import { Interior, Room } from '../../../components/room.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { globalMatrix } from '../../physics/poses.ts';
import { FLUSH } from '../../physics/scenery/seam.ts';
import type { Opening } from '../../portals/opening.ts';
import { Openings } from '../../portals/openings.ts';
import { ExtentTree, extentOf, HIGH } from './extent-tree.ts';
import { type Point, SLIVER } from './face.ts';
import type { Surface } from './surface.ts';

/** The meshes of one room, and what can be seen of them. */
export class Scenery {
  readonly surfaces: ExtentTree<Surface>;
  readonly #world: World;
  readonly #room: Entity;

  constructor(world: World, room: Entity, surfaces: readonly Surface[]) {
    this.surfaces = new ExtentTree(surfaces);
    this.#world = world;
    this.#room = room;
  }

  /** A fighter's face that is turned the other way hides nothing if its back is drawn. */
  isHidden(point: Point, facing: Point, fighters: readonly Surface[]): boolean {
    if (this.#isUnderside(point, facing) || this.#isOutdoors(point, facing)) return true;
    const canHide = (surface: Surface): boolean => !surface.isBlended && !(surface.isDoubleSided && fighters.includes(surface));
    if (this.surfaces.meeting(extentOf([point])).some((surface) => canHide(surface) && surface.hides(point, facing))) return true;
    return [...this.#world.resource(Openings).simulated.in(this.#room)].some((opening) => covers(opening, point));
  }

  /** Nobody stands below the lowest thing in a room. */
  #isUnderside(point: Point, facing: Point): boolean {
    const { gravity } = this.#world.has(this.#room, Room) ? this.#world.get(this.#room, Room) : Room.defaults;
    const axis = facing.findIndex((lane, i) => Math.abs(lane) > 0.999 && lane * gravity[i] > 0);
    return axis >= 0 && Math.abs(point[axis] - this.surfaces.extent[facing[axis] > 0 ? HIGH + axis : axis]) < SLIVER;
  }

  /** Nor outside a room's own `Interior`, if that is closed all round. */
  #isOutdoors(point: Point, facing: Point): boolean {
    if (!this.#world.has(this.#room, Interior)) return false;
    const { size, floor, walls, ceiling } = this.#world.get(this.#room, Interior);
    const inverse = mat4d.inverse(globalMatrix(this.#world, this.#room));
    const [x, y, z] = vec3d.transformMat4(vec3d.addScaled(point, facing, SLIVER), inverse);
    return Boolean(floor && walls && ceiling) && (Math.abs(x) > size[0] / 2 || Math.abs(z) > size[2] / 2 || y < 0 || y > size[1]);
  }
}

/** An aperture wins against whatever lies in its plane. A face that is turned away there is where the scenery was cut. */
function covers(opening: Opening, point: Point): boolean {
  const { pose } = opening.simulated;
  const [x, y, z] = pose.localPoint(point);
  const isOnIt = Math.abs(z) <= FLUSH * opening.halfSpan && opening.contains(x, y);
  return isOnIt && opening.exitAt('simulated') !== null;
}
