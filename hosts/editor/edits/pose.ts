import { mat4d } from 'wgpu-matrix';
import { Model } from '../../../components/model.ts';
import { Name } from '../../../components/name.ts';
import { GlobalTransform, Transform } from '../../../components/transform.ts';
import { query } from '../../../engine/ecs/query.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { composeMatrix, MATRIX_LANES } from '../../../engine/math/matrix.ts';
import { claimableNodes } from '../../../systems/levels/node-of.ts';
import type { Entry, EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { valuesOf } from './declarations.ts';
import { lineageOf } from './family.ts';
import { targetOf } from './references.ts';

const MODELS = query(Model, Name);

/** To a millionth, so that a file shows what was meant and not what arithmetic left. */
export function tidy(value: number): number {
  return Number(value.toFixed(6)) + 0;
}

/** From the entry's coordinates to its room's, as the document has it. Only a world knows where the node of a model is. */
export function matrixOf(document: LevelDocument, entry: Entry, world?: World): Float64Array {
  const matrix = mat4d.identity();
  for (const { json } of lineageOf(document, entry)) {
    const { position, rotation, scale } = valuesOf(json, Transform);
    const [p, r, s] = [position, rotation, scale].map((lanes) => Float64Array.from(lanes));
    mat4d.multiply(composeMatrix(p, r, s, new Float64Array(MATRIX_LANES)), matrix, matrix);
    const parent = targetOf(document, json.ChildOf);
    const node = world && parent?.node && nodeMatrix(world, parent.entry, parent.node.slice(1));
    if (node) return mat4d.multiply(node, matrix, matrix);
    if (!parent) break;
  }
  return matrix;
}

/** Writes, tidied, only those of `position`, `rotation` and `scale` that differ from what the entry has. */
export function withPose(document: LevelDocument, id: EntryId, pose: Values): LevelDocument {
  const current: Values = valuesOf(document.require(id).json, Transform);
  return Object.entries(pose).reduce((written, [key, lanes]) => {
    const [wanted, had] = [Array.from(lanes as ArrayLike<number>, tidy), current[key] as readonly number[]];
    const isSame = (sign: number): boolean => wanted.every((lane, i) => Math.abs(lane - sign * had[i]) < 1.5e-6);
    return isSame(1) || (key === 'rotation' && isSame(-1)) ? written : written.with(id, ['Transform', key], wanted);
  }, document);
}

function nodeMatrix(world: World, model: Entry, key: string): Float64Array | undefined {
  const placed = [...world.query(MODELS)].find((entity) => world.get(entity, Name).value === model.json.name);
  const node = placed && claimableNodes(world, placed).get(key.normalize());
  return node ? Float64Array.from(world.get(node, GlobalTransform).matrix) : undefined;
}
