import { type Color, type Geometry, geometry, type Vec3 } from 'transom-engine';

/** A recipe, which `Site.form` follows once however often it is used. */
export type Shape = () => Geometry;

type Point = readonly [x: number, y: number];

/** Flat-shaded triangles, gathered into one geometry so that a thousand small things cost one entity. */
export class Clay {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  #color = [1, 1, 1, 1];

  /** Colours whatever is added next. A white finish shows it as it is. */
  dye(color: Color, shade = 1): this {
    this.#color = [...[1, 3, 5].map((at) => shade * (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2), 1];
    return this;
  }

  /** A convex polygon, counter-clockwise from the front. */
  face(...corners: Vec3[]): this {
    for (let next = 2; next < corners.length; next++) {
      this.#positions.push(...corners[0], ...corners[next - 1], ...corners[next]);
      this.#colors.push(...this.#color, ...this.#color, ...this.#color);
    }
    return this;
  }

  /** The solid between two outlines, of which the first is counter-clockwise from outside. */
  prism(front: Vec3[], back: Vec3[]): this {
    for (const [index, corner] of front.entries()) {
      const next = (index + 1) % front.length;
      this.face(corner, back[index], back[next], front[next]);
    }
    return this.face(...front).face(...back.toReversed());
  }

  box([x, y, z]: Vec3, [width, height, depth]: Vec3): this {
    const [left, right, low, high] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
    const outline = (at: number): Vec3[] => [
      [left, low, at],
      [right, low, at],
      [right, high, at],
      [left, high, at],
    ];
    return this.prism(outline(z + depth / 2), outline(z - depth / 2));
  }

  fire(): Geometry {
    return geometry({ positions: this.#positions, colors: this.#colors });
  }
}

export function modelled(model: (clay: Clay) => void): Shape {
  return () => {
    const clay = new Clay();
    model(clay);
    return clay.fire();
  };
}

/** Turns a profile about Y. It is a flat list of radius and height, from the bottom up. Gentle bends are smooth, and sharp ones sharp. */
export function lathe(profile: readonly number[], sides = 24): Shape {
  return () => {
    const [positions, normals, indices]: number[][] = [[], [], []];
    const points = Array.from({ length: profile.length / 2 }, (_, index): Point => [profile[2 * index], profile[2 * index + 1]]);
    const faces = points.slice(1).map(([radius, y], index) => unit([y - points[index][1], points[index][0] - radius]));
    for (const [band, face] of faces.entries()) {
      const ends = [0, 1].map((end) => [...points[band + end], ...blend(face, faces[band + 2 * end - 1])]);
      for (let side = 0; side <= sides; side++) {
        const [sin, cos] = [Math.sin((2 * Math.PI * side) / sides), Math.cos((2 * Math.PI * side) / sides)];
        const first = positions.length / 3;
        for (const [radius, y, out, up] of ends) {
          positions.push(radius * sin, y, radius * cos);
          normals.push(out * sin, up, out * cos);
        }
        if (side < sides) indices.push(first, first + 2, first + 3, first, first + 3, first + 1);
      }
    }
    return geometry({ positions, normals, indices });
  };
}

function unit([x, y]: Point): Point {
  return [x / Math.hypot(x, y), y / Math.hypot(x, y)];
}

function blend(normal: Point, neighbour: Point | undefined): Point {
  const isGentle = neighbour && normal[0] * neighbour[0] + normal[1] * neighbour[1] > 0.72;
  return isGentle ? unit([normal[0] + neighbour[0], normal[1] + neighbour[1]]) : normal;
}

export function cylinder(radius: number, height: number, sides = 24): Shape {
  return lathe([0, 0, radius, 0, radius, height, 0, height], sides);
}

/** A hoop that lies in the XZ plane. */
export function hoop(radius: number, thickness: number): Shape {
  const [inner, outer] = [radius - thickness, radius + thickness];
  return lathe([inner, -thickness, outer, -thickness, outer, thickness, inner, thickness, inner, -thickness], 64);
}

/** A round-headed opening: how wide it is, and how high at its crown. */
export interface Arch {
  readonly width: number;
  readonly height: number;
}

const ARCH_SEGMENTS = 24;

/** Up the left jamb, over, and down the right. `grow` moves it outwards. */
function outlineOf({ width, height }: Arch, grow = 0): Point[] {
  const radius = width / 2 + grow;
  const angles = Array.from({ length: ARCH_SEGMENTS + 1 }, (_, index) => (Math.PI * index) / ARCH_SEGMENTS);
  const head = angles.map((angle): Point => [-radius * Math.cos(angle), height - width / 2 + radius * Math.sin(angle)]);
  return [[-radius, 0], ...head, [radius, 0]];
}

/** Fills the band between two outlines, from a Z of 0 to `depth`. */
function fillBetween(inner: Point[], outer: Point[], depth: number): Shape {
  const at = ([x, y]: Point, z: number): Vec3 => [x, y, z];
  return modelled((clay) => {
    for (let next = 1; next < inner.length; next++) {
      const [a, b, c, d] = [inner[next - 1], inner[next], outer[next], outer[next - 1]];
      clay.face(at(a, depth), at(b, depth), at(c, depth), at(d, depth)).face(at(d, 0), at(c, 0), at(b, 0), at(a, 0));
      clay.face(at(a, 0), at(b, 0), at(b, depth), at(a, depth)).face(at(d, depth), at(c, depth), at(c, 0), at(d, 0));
    }
  });
}

/** A band that runs round the outside of an arch. */
export function archBand(arch: Arch, band: number, depth: number): Shape {
  return fillBetween(outlineOf(arch), outlineOf(arch, band), depth);
}

/** A piece of wall with an arch through it. It stands on its origin. */
export function archway(arch: Arch, [width, height, depth]: Vec3): Shape {
  const inner = outlineOf(arch);
  const last = inner.length - 1;
  const outer = inner.map(([x], index): Point => {
    const isJamb = index < 2 || index > last - 2;
    return [isJamb ? (Math.sign(x) * width) / 2 : x, index === 0 || index === last ? 0 : height];
  });
  return fillBetween(inner, outer, depth);
}
