import { type Accessor, Primitive } from '@gltf-transform/core';
import { type Geometry, type GeometryInput, geometry } from '../../../engine/assets/geometry.ts';
import { floatsOf } from './accessors.ts';

const INFLUENCES = 4;

/** Nothing for points, lines or a primitive with no triangle. `uvSets` are the two that its material reads. */
export function readGeometry(primitive: Primitive, uvSets: readonly number[]): Geometry | undefined {
  const position = primitive.getAttribute('POSITION');
  const indices = position && trianglesOf(primitive, position.getCount());
  if (!indices?.length) return undefined;
  const normals = directionsOf(primitive.getAttribute('NORMAL'));
  return geometry({
    positions: floatsOf(position as Accessor),
    indices,
    normals,
    tangents: normals && directionsOf(primitive.getAttribute('TANGENT')),
    uvs: finiteOf(primitive.getAttribute(`TEXCOORD_${uvSets[0]}`)),
    secondUvs: finiteOf(primitive.getAttribute(`TEXCOORD_${uvSets[1]}`)),
    colors: finiteOf(primitive.getAttribute('COLOR_0'), 4),
    ...influencesOf(primitive),
    targets: primitive.listTargets().map((target) => ({
      positions: finiteOf(target.getAttribute('POSITION')),
      normals: normals && finiteOf(target.getAttribute('NORMAL')),
    })),
  });
}

function trianglesOf(primitive: Primitive, vertices: number): Uint32Array | undefined {
  const order = primitive.getIndices()?.getArray() ?? new Uint32Array(vertices).map((_, i) => i);
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return new Uint32Array(order.subarray(0, order.length - (order.length % 3)));
  const isStrip = mode === Primitive.Mode.TRIANGLE_STRIP;
  if (!isStrip && mode !== Primitive.Mode.TRIANGLE_FAN) return undefined;
  const indices = new Uint32Array(Math.max(order.length - 2, 0) * 3);
  for (let i = 0; i < order.length - 2; i++) {
    indices.set(isStrip ? [order[i], order[i + 1 + (i % 2)], order[i + 2 - (i % 2)]] : [order[i + 1], order[i + 2], order[0]], i * 3);
  }
  return indices;
}

/** Exporters write NaN for the faces that have no area. The renderer can work out normals and tangents for itself. */
function directionsOf(accessor: Accessor | null): Float32Array | undefined {
  const floats = accessor && floatsOf(accessor);
  return floats?.every(Number.isFinite) ? floats : undefined;
}

function finiteOf(accessor: Accessor | null, lanes?: number): Float32Array | undefined {
  return accessor ? floatsOf(accessor, lanes).map((value) => (Number.isFinite(value) ? value : 0)) : undefined;
}

/** The four strongest of however many joints pull on each vertex, with weights that add up to 1. */
function influencesOf(primitive: Primitive): Pick<GeometryInput, 'joints' | 'weights'> {
  const sets: Float32Array[][] = [];
  for (let set = 0; ; set++) {
    const pair = ['JOINTS', 'WEIGHTS'].map((name) => finiteOf(primitive.getAttribute(`${name}_${set}`)));
    if (!pair[0] || !pair[1]) break;
    sets.push([pair[0], pair[1]]);
  }
  if (sets.length === 0) return {};
  const [[joints, weights], ...others] = sets;
  for (let at = 0; at < weights.length; at += INFLUENCES) {
    const own = weights.subarray(at, at + INFLUENCES);
    for (const [moreJoints, moreWeights] of others) {
      for (let i = at; i < at + INFLUENCES; i++) {
        const weakest = own.indexOf(Math.min(...own));
        if (moreWeights[i] > own[weakest]) [joints[at + weakest], own[weakest]] = [moreJoints[i], moreWeights[i]];
      }
    }
    const total = own[0] + own[1] + own[2] + own[3];
    for (let i = 0; i < INFLUENCES; i++) {
      own[i] = total > 0 ? own[i] / total : Number(i === 0);
      // A joint with no weight may be any number at all.
      if (own[i] === 0) joints[at + i] = 0;
    }
  }
  return { joints, weights };
}
