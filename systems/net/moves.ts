// Most of what is sent is the pose of things that move, so it has a packed form of its own.
import { quatd } from 'wgpu-matrix';
import type { Transform } from '../../components/transform.ts';
import type { NetId } from './protocol.ts';

export type Placing = typeof Transform.defaults;

const ID = 0;
const POSITION = 8;
const SCALE = 20;
const ROTATION = 32;
export const MOVE_BYTES = 40;

/** Each lane of a rotation has 16 bits, which turn a point a metre away by under a tenth of a millimetre. */
const UNIT = 32_767;

export function packMove(id: NetId, { position, rotation, scale }: Placing): Uint8Array {
  const view = new DataView(new ArrayBuffer(MOVE_BYTES));
  view.setFloat64(ID, id);
  for (let lane = 0; lane < 3; lane++) {
    view.setFloat32(POSITION + lane * 4, position[lane]);
    view.setFloat32(SCALE + lane * 4, scale[lane]);
  }
  for (let lane = 0; lane < 4; lane++) view.setInt16(ROTATION + lane * 2, Math.round(rotation[lane] * UNIT));
  return new Uint8Array(view.buffer);
}

export function joinMoves(moves: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(moves.length * MOVE_BYTES);
  for (const [place, move] of moves.entries()) bytes.set(move, place * MOVE_BYTES);
  return bytes;
}

export function unpackMoves(bytes: Uint8Array): Map<NetId, Placing> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const vectorAt = (at: number): Placing['position'] => [view.getFloat32(at), view.getFloat32(at + 4), view.getFloat32(at + 8)];
  const moves = new Map<NetId, Placing>();
  for (let at = 0; at < bytes.length; at += MOVE_BYTES) {
    const [x, y, z, w] = quatd.normalize([0, 1, 2, 3].map((lane) => view.getInt16(at + ROTATION + lane * 2)));
    moves.set(view.getFloat64(at + ID), { position: vectorAt(at + POSITION), rotation: [x, y, z, w], scale: vectorAt(at + SCALE) });
  }
  return moves;
}
