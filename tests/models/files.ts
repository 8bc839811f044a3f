// Writes glTF by the specification, without the library that reads it.
import sharp from 'sharp';

const COMPONENT_TYPES = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const LANES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const CUBE = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5]);
const CUBE_FACES = [0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6];

const padded = (bytes, filler = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

/** `describe` is given ways to add data, each of which returns its place, and gives the rest of the JSON. */
export function parts(describe) {
  const [chunks, bufferViews, accessors, meshes] = [[], [], [], []];
  function view(array, more = {}) {
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    bufferViews.push({ buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.length, ...more });
    return chunks.push(padded(bytes)) - 1;
  }
  const accessor = (json) => accessors.push(json) - 1;
  function data(type, values, more = {}) {
    const array = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return accessor({ bufferView: view(array), componentType, type, count: array.length / LANES[type], ...more });
  }
  const triangle = (attributes = {}, more = {}) => ({ attributes: { POSITION: data('VEC3', TRIANGLE), ...attributes }, ...more });
  const cube = (more = {}) =>
    triangle({ POSITION: data('VEC3', CUBE) }, { indices: data('SCALAR', Uint16Array.from(CUBE_FACES)), ...more });
  const mesh = (primitives, more = {}) => meshes.push({ primitives: [primitives].flat(), ...more }) - 1;

  const own = describe({ view, accessor, data, triangle, cube, mesh });
  const nodes = own.nodes ?? meshes.map((_, i) => ({ name: `node${i}`, mesh: i }));
  const roots = [...nodes.keys()].filter((i) => !nodes.some(({ children }) => children?.includes(i)));
  const bin = Buffer.concat(chunks);
  const buffers = bin.length > 0 ? [{ byteLength: bin.length }] : [];
  const json = { asset: { version: '2.0' }, scenes: [{ nodes: roots }], nodes, meshes, accessors, bufferViews, buffers, ...own };
  return { json, bin };
}

export const dataUri = (bytes, type = 'application/octet-stream') => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

/** The JSON, with its buffer inside it or at `uri`. */
export function gltf(describe, uri?) {
  const { json, bin } = parts(describe);
  return { ...json, buffers: json.buffers.map((buffer) => ({ ...buffer, uri: uri ?? dataUri(bin) })) };
}

export function glb(describe) {
  const { json, bin } = parts(describe);
  const text = padded(Buffer.from(JSON.stringify(json)), 0x20);
  const binary = bin.length > 0 ? [words(bin.length), Buffer.from('BIN\0'), bin] : [];
  const body = Buffer.concat([words(text.length), Buffer.from('JSON'), text, ...binary]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + body.length), body]);
}

/** A file of nothing but these nodes. One with `mesh: 0` is a cube of a metre. */
export const nodesFile = (...nodes) => glb(({ mesh, cube }) => mesh(cube()) || { nodes });

/** A picture 8 pixels square, of one colour. */
export const swatch = (background) => sharp({ create: { width: 8, height: 8, channels: 3, background } });
