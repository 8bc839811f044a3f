// The library trusts a file: past the end of a buffer it reads whatever is there, and it drops a reference that leads nowhere.
import { Accessor, type GLTF } from '@gltf-transform/core';
import { isRecord } from '../../../engine/ecs/schema.ts';
import { quote } from '../../../engine/suggest.ts';
import { damaged, refusal } from './refusals.ts';

/** An accessor needs no bytes behind it, so a tiny file could otherwise ask for any amount of memory. */
export const MOST_NUMBERS = 2 ** 28;

/** For each list in a file, the paths at which a place in it is written. `*` is each item or value. */
const REFERENCES = {
  accessors: [
    'meshes.*.primitives.*.attributes.*',
    'meshes.*.primitives.*.indices',
    'meshes.*.primitives.*.targets.*.*',
    'skins.*.inverseBindMatrices',
    'animations.*.samplers.*.input',
    'animations.*.samplers.*.output',
    'nodes.*.extensions.EXT_mesh_gpu_instancing.attributes.*',
  ],
  buffers: ['bufferViews.*.buffer'],
  bufferViews: ['accessors.*.bufferView', 'accessors.*.sparse.*.bufferView', 'images.*.bufferView'],
  cameras: ['nodes.*.camera'],
  images: ['textures.*.source', 'textures.*.extensions.*.source'],
  materials: ['meshes.*.primitives.*.material'],
  meshes: ['nodes.*.mesh'],
  nodes: ['scenes.*.nodes.*', 'nodes.*.children.*', 'skins.*.joints.*', 'animations.*.channels.*.target.node'],
  samplers: ['textures.*.sampler'],
  scenes: ['scene'],
  skins: ['nodes.*.skin'],
  textures: ['materials.*.*.index', 'materials.*.pbrMetallicRoughness.*.index'],
} as const;

export function checkStructure(json: GLTF.IGLTF): void {
  for (const [list, paths] of Object.entries(REFERENCES)) {
    const count = json[list as keyof typeof REFERENCES]?.length ?? 0;
    for (const [place, index] of paths.flatMap((path) => valuesAt(json, path))) {
      const isThere = Number.isInteger(index) && (index as number) >= 0 && (index as number) < count;
      if (!isThere) throw damaged(`${place} is ${quote(index)}, and the file has ${count} ${list}.`);
    }
  }
  checkTree(json.nodes ?? []);
  checkExtents(json);
}

function valuesAt(json: unknown, path: string): [place: string, value: unknown][] {
  let found: [string, unknown][] = [['', json]];
  for (const step of path.split('.')) {
    found = found.flatMap(([place, holder]) => {
      if (!isRecord(holder) && !Array.isArray(holder)) return [];
      const keys = step === '*' ? Object.keys(holder).filter((key) => key !== 'extras') : step in holder ? [step] : [];
      return keys.map((key): [string, unknown] =>
        Array.isArray(holder) ? [`${place}[${key}]`, holder[Number(key)]] : [place ? `${place}.${key}` : key, holder[key]],
      );
    });
  }
  return found;
}

function checkTree(nodes: readonly GLTF.INode[]): void {
  const adopted = new Set<number>();
  for (const child of nodes.flatMap(({ children }) => children ?? [])) {
    if (adopted.has(child)) throw damaged(`nodes[${child}] has two parents.`);
    adopted.add(child);
  }
  const reached = new Set([...nodes.keys()].filter((node) => !adopted.has(node)));
  for (const node of reached) for (const child of nodes[node].children ?? []) reached.add(child);
  const stray = nodes.findIndex((_, node) => !reached.has(node));
  if (stray >= 0) throw damaged(`The parents of nodes[${stray}] go round in a cycle.`);
}

function checkExtents({ buffers = [], bufferViews = [], accessors = [] }: GLTF.IGLTF): void {
  for (const [i, { buffer, byteOffset = 0, byteLength }] of bufferViews.entries()) {
    if (!(byteOffset + byteLength <= buffers[buffer].byteLength)) throw damaged(`bufferViews[${i}] runs past the end of its buffer.`);
  }
  let numbers = 0;
  for (const [i, accessor] of accessors.entries()) {
    const { count, type, componentType, sparse } = accessor;
    numbers += count * Accessor.getElementSize(type);
    const runs = [accessor];
    if (sparse)
      runs.push({ ...sparse.indices, count: sparse.count, type: 'SCALAR' }, { ...sparse.values, count: sparse.count, type, componentType });
    if (!runs.every((run) => fits(run, bufferViews))) throw damaged(`accessors[${i}] runs past the end of its data.`);
  }
  if (numbers <= MOST_NUMBERS) return;
  throw refusal('model-too-large', `Its accessors hold ${numbers} numbers, and the limit is ${MOST_NUMBERS}.`, 'Split it, or simplify it.');
}

function fits({ bufferView, byteOffset = 0, count, type, componentType }: GLTF.IAccessor, views: readonly GLTF.IBufferView[]): boolean {
  if (bufferView === undefined) return true;
  const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  const { byteStride, byteLength } = views[bufferView];
  return byteOffset + (count - 1) * (byteStride || size) + size <= byteLength;
}
