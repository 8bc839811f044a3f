import { type Accessor, MathUtils } from '@gltf-transform/core';

/** An accessor's values, however they are stored. Given more `lanes` than it has, the rest are 1, as a colour's alpha is. */
export function floatsOf(accessor: Accessor, lanes = accessor.getElementSize()): Float32Array {
  const stored = accessor.getArray() ?? [];
  const [size, type, isNormalized] = [accessor.getElementSize(), accessor.getComponentType(), accessor.getNormalized()];
  const floats = new Float32Array(accessor.getCount() * lanes).fill(1);
  for (let i = 0; i < stored.length; i++) {
    floats[Math.floor(i / size) * lanes + (i % size)] = isNormalized ? MathUtils.decodeNormalizedInt(stored[i], type) : stored[i];
  }
  return floats;
}
