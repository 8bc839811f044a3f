// The built-in shapes, each reaching from -1 to 1.
import { vec3d } from 'wgpu-matrix';
import type { Triangles } from './vertex-layout.ts';

/** Enough that the outline of a sphere 400 pixels across is within half a pixel of round. */
const SPHERE_ROWS = 24;

/** Which way each face looks, and which way is up in its picture. Half a turn takes each of the first three to its opposite. */
const FACES = [
  { normal: [0, 0, 1], up: [0, 1, 0] },
  { normal: [1, 0, 0], up: [0, 1, 0] },
  { normal: [0, 1, 0], up: [0, 0, -1] },
  { normal: [0, 0, -1], up: [0, 1, 0] },
  { normal: [-1, 0, 0], up: [0, 1, 0] },
  { normal: [0, -1, 0], up: [0, 0, 1] },
];

/** A picture fills each face. */
export function unitBox(): Triangles {
  const sheet = new Sheets();
  for (const { normal, up } of FACES) {
    const right = vec3d.cross(up, normal);
    sheet.add(1, 1, (u, v) => [normal.map((lane, i) => lane + (2 * u - 1) * right[i] + (1 - 2 * v) * up[i]), normal]);
  }
  return sheet.named('box');
}

/** A picture wraps it as a map does a globe, with its middle towards +Z. */
export function unitSphere(): Triangles {
  const sheet = new Sheets();
  sheet.add(2 * SPHERE_ROWS, SPHERE_ROWS, (u, v) => {
    // Both sides of the seam, and all the corners at a pole, must come out exactly alike.
    const longitude = 2 * Math.PI * (u % 1);
    const girth = Math.sin(Math.PI * (v % 1));
    const point = [-girth * Math.sin(longitude), Math.cos(Math.PI * v), -girth * Math.cos(longitude)];
    return [point, point];
  });
  return sheet.named('sphere');
}

class Sheets {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly uvs: number[] = [];
  readonly indices: number[] = [];

  named(key: string): Triangles {
    const [positions, normals, uvs] = [this.positions, this.normals, this.uvs].map((list) => Float32Array.from(list));
    return { key, positions, normals, uvs, indices: Uint32Array.from(this.indices) };
  }

  add(columns: number, rows: number, vertexAt: (u: number, v: number) => [position: number[], normal: number[]]): void {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const corner = this.uvs.length / 2;
        const below = corner + columns + 1;
        if (row < rows && column < columns) this.indices.push(below, below + 1, corner + 1, below, corner + 1, corner);
        const [position, normal] = vertexAt(column / columns, row / rows);
        this.positions.push(...position);
        this.normals.push(...normal);
        this.uvs.push(column / columns, row / rows);
      }
    }
  }
}
