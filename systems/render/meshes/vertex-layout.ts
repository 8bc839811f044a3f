// Every mesh has the one vertex layout, so that no geometry ever needs a pipeline of its own.
import type { Geometry } from '../../../engine/assets/geometry.ts';
import { clamp } from '../../../engine/math/vector.ts';

/** As much of a geometry as is drawn. */
export type Triangles = Omit<Geometry, 'kind' | 'targets' | 'centre' | 'halfSize' | 'radius'> & Partial<Pick<Geometry, 'targets'>>;

/** Where each attribute starts, in words. A normal or tangent of zero stands for none. */
export const VERTEX = { position: 0, normal: 3, tangent: 6, uvs: 8, color: 12 } as const;
export const VERTEX_WORDS = 14;

export const VERTEX_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: VERTEX_WORDS * 4,
  attributes: [
    { shaderLocation: 0, offset: VERTEX.position * 4, format: 'float32x3' },
    { shaderLocation: 1, offset: VERTEX.normal * 4, format: 'float32x3' },
    { shaderLocation: 2, offset: VERTEX.tangent * 4, format: 'snorm16x4' },
    { shaderLocation: 3, offset: VERTEX.uvs * 4, format: 'float32x4' },
    { shaderLocation: 4, offset: VERTEX.color * 4, format: 'unorm16x4' },
  ],
};

export function packVertices({ positions, normals, tangents, uvs, secondUvs = uvs, colors }: Triangles): ArrayBuffer {
  const count = positions.length / 3;
  const floats = new Float32Array(count * VERTEX_WORDS);
  const halves = new Uint16Array(floats.buffer);
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += VERTEX_WORDS) {
    for (let lane = 0; lane < 3; lane++) {
      floats[at + VERTEX.position + lane] = positions[vertex * 3 + lane];
      floats[at + VERTEX.normal + lane] = normals?.[vertex * 3 + lane] ?? 0;
    }
    for (let lane = 0; lane < 2; lane++) {
      floats[at + VERTEX.uvs + lane] = uvs?.[vertex * 2 + lane] ?? 0;
      floats[at + VERTEX.uvs + 2 + lane] = secondUvs?.[vertex * 2 + lane] ?? 0;
    }
    for (let lane = 0; lane < 4; lane++) {
      halves[(at + VERTEX.tangent) * 2 + lane] = Math.round(clamp(tangents?.[vertex * 4 + lane] ?? 0, -1, 1) * 0x7fff);
      halves[(at + VERTEX.color) * 2 + lane] = Math.round(clamp(colors?.[vertex * 4 + lane] ?? 1, 0, 1) * 0xffff);
    }
  }
  return floats.buffer;
}
