import { mat4d, vec3d } from 'wgpu-matrix';
import { Material } from '../../../components/material.ts';
import { Mesh } from '../../../components/mesh.ts';
import type { Geometry } from '../../../engine/assets/geometry.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { globalMatrix } from '../../physics/poses.ts';
import { type Extent, ExtentTree, extentOf } from './extent-tree.ts';
import { type Face, faceOf, heightOver, isOver, type Point, point3, SAME_PLANE } from './face.ts';

/** Each side of a box by its corners, whose numbers have a bit for each axis on which they are at the high end. */
const SIDES = ['0462', '1375', '0154', '2673', '0231', '4576'];
const FIELDS = Object.keys(Material.fields) as (keyof typeof Material.fields)[];
const MAPS = FIELDS.filter((name) => name.endsWith('Map'));
const SEEN = FIELDS.filter((name) => name !== 'castsShadows' && name !== 'doubleSided');

/** One mesh, in its room's coordinates. Its faces are worked out only if something needs them. */
export class Surface {
  readonly entity: Entity;
  readonly extent: Extent;
  /** Across its corners, rounded so that copies are equal wherever they are. */
  readonly size: number;
  readonly isBlended: boolean;
  readonly isDoubleSided: boolean;
  readonly #world: World;
  readonly #matrix: Float64Array;
  readonly #geometry: Geometry | null;
  readonly #corners: Point[];
  #faces: ExtentTree<Face> | undefined;

  constructor(world: World, entity: Entity) {
    const { size, geometry } = world.columns(Mesh);
    const { alphaMode, opacity, doubleSided } = world.columns(Material);
    this.entity = entity;
    this.isBlended = alphaMode[entity] === 'blend' || (alphaMode[entity] === 'auto' && opacity[entity] < 1);
    this.isDoubleSided = doubleSided[entity] === 1;
    this.#world = world;
    this.#matrix = globalMatrix(world, entity);
    this.#geometry = geometry[entity];
    const { centre = [0, 0, 0], halfSize = [0, 1, 2].map((axis) => size[entity * 3 + axis] / 2) } = this.#geometry ?? {};
    const cornerAt = (bits: number): Point => centre.map((middle, axis) => middle + ((bits >> axis) & 1 ? 1 : -1) * halfSize[axis]);
    this.#corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => this.#place(cornerAt(bits)));
    this.extent = extentOf(this.#corners, SAME_PLANE);
    this.size = Math.fround(vec3d.distance(this.#corners[0], this.#corners[7]));
  }

  get faces(): ExtentTree<Face> {
    this.#faces ??= new ExtentTree(this.#listFaces());
    return this.#faces;
  }

  /** Whether it makes no difference which of the two wins a pixel. A picture or painted vertices would lie differently on each. */
  looksLike(other: Surface): boolean {
    const columns = this.#world.columns(Material);
    const [a, b] = [this.entity, other.entity];
    const isEqual = (name: (typeof SEEN)[number]): boolean => {
      const lanes = name === 'parameters' ? columns.parameters.subarray(a * 4, a * 4 + 4) : undefined;
      return lanes ? lanes.every((lane, i) => lane === columns.parameters[b * 4 + i]) : columns[name][a] === columns[name][b];
    };
    return SEEN.every(isEqual) && MAPS.every((name) => !columns[name][a]) && !this.#geometry?.colors && !other.#geometry?.colors;
  }

  /** Whether a point that faces this way is inside the mesh, or has one of the mesh's faces pressed against it. */
  hides(point: Point, facing: Point): boolean {
    let [nearest, isBack] = [Infinity, false];
    for (const face of this.faces.meeting(extentOf([point, vec3d.addScaled(point, facing, this.size)]))) {
      const slope = vec3d.dot(face.normal, facing);
      const distance = -heightOver(face, point) / slope;
      const isFlush = Math.abs(distance) <= 2 * SAME_PLANE;
      const counts = isFlush ? slope < 0 : distance > 0;
      if (!counts || distance >= nearest || !isOver(face, vec3d.addScaled(point, facing, distance, point3()))) continue;
      if (isFlush) return true;
      [nearest, isBack] = [distance, slope > 0];
    }
    return isBack && !this.isDoubleSided;
  }

  #place(point: Point): Point {
    return vec3d.transformMat4(point, this.#matrix, point);
  }

  #listFaces(): Face[] {
    const polygons = this.#geometry ? this.#triangles(this.#geometry) : SIDES.map((side) => [...side].map((i) => this.#corners[Number(i)]));
    const isMirrored = mat4d.determinant(this.#matrix) < 0;
    return polygons.flatMap((corners) => faceOf(isMirrored ? corners.reverse() : corners));
  }

  #triangles({ positions, indices }: Geometry): Point[][] {
    const vertexAt = (i: number): Point => this.#place([positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]]);
    const vertices = Array.from({ length: positions.length / 3 }, (_, i) => vertexAt(i));
    return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((corner) => vertices[indices[3 * i + corner]]));
  }
}
