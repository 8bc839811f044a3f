// The built-in shapes, each reaching from -1 to 1. A vertex is a position and then a normal; triangles run counter-clockwise.

export const VERTEX_FLOATS = 6;

export interface Triangles {
  readonly vertices: number[];
  readonly indices: number[];
}

/** Enough that the outline of a sphere 400 pixels across is within half a pixel of round. */
const SPHERE_GRID = 12;

export function boxTriangles(): Triangles {
  return cubeOfGrids(1, (point, normal) => [...point, ...normal]);
}

/** A cube blown up into a ball, which spreads its triangles more evenly than lines of latitude do. */
export function sphereTriangles(): Triangles {
  return cubeOfGrids(SPHERE_GRID, (point) => {
    const spread = point.map((lane) => Math.tan((lane * Math.PI) / 4));
    const unit = spread.map((lane) => lane / Math.hypot(...spread));
    return [...unit, ...unit];
  });
}

function cubeOfGrids(cells: number, vertexAt: (point: number[], normal: number[]) => number[]): Triangles {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let face = 0; face < 6; face++) {
    const side = face < 3 ? 1 : -1;
    const onFace = (lanes: number[]): number[] => lanes.map((_, lane) => lanes[(lane + face) % 3]);
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        const corner = vertices.length / VERTEX_FLOATS;
        const above = corner + cells + 1;
        if (row < cells && column < cells) indices.push(corner, corner + 1, above + 1, corner, above + 1, above);
        vertices.push(...vertexAt(onFace([side * ((2 * column) / cells - 1), (2 * row) / cells - 1, side]), onFace([0, 0, side])));
      }
    }
  }
  return { vertices, indices };
}
