import type { Similarity } from '../../../engine/math/similarity.ts';
import type { Pool } from '../../../engine/pool.ts';
import type { Beam } from '../lights/beam.ts';
import type { ShadowMaps } from './shadow-maps.ts';
import type { Tile } from './tile.ts';

/** The shadows of one light, which last for as long as any of its light may be in sight. */
export class Shadow {
  root!: Beam;
  /** For a lamp in the order of its faces, and for a sun finest first. */
  tiles: Tile[] = [];
  /** Its place in the GPU's list of tiles. */
  firstTile = 0;
  /** From the eye, in the viewer's metres. */
  distance = 0;
  isWanted = false;
  readonly #maps: ShadowMaps;
  /** All that its tiles depend on, apart from the casters. */
  readonly #course: number[] = [];
  #noted = 0;

  constructor(maps: ShadowMaps) {
    this.#maps = maps;
  }

  /** Takes up a new plan of the light's beams. Its tiles are outdated if that differs from the last. */
  follow(root: Beam): void {
    const formerLength = this.#course.length;
    this.root = root;
    this.#noted = 0;
    for (const { room, pose, gates, range, source } of root.family) {
      this.#notePose(pose, room, range);
      this.#note(source.outerAngle);
      this.#note(source.softness);
      for (let i = 0; i < gates.count; i++) {
        const gate = gates.at(i);
        this.#notePose(gate.pose, gate.halfWidth, gate.halfHeight);
        this.#note(Number(gate.isEllipse));
      }
    }
    if (this.#noted !== formerLength) this.#outdate();
    this.#course.length = this.#noted;
  }

  /** Keeps those of its tiles that are still wanted, and trades the rest. Returns whether any has changed. */
  retile(wanted: Pool<Tile> | null): boolean {
    const count = wanted?.count ?? 0;
    let kept = 0;
    while (wanted && kept < count && this.#find(wanted.at(kept))) kept++;
    if (kept === count && count === this.tiles.length) return false;
    const tiles = Array.from({ length: count }, (_, i) => (wanted as Pool<Tile>).at(i)).map((tile) => this.#find(tile) ?? tile.copy());
    for (const tile of this.tiles) if (!tiles.includes(tile)) this.#maps.release(tile.layer);
    this.tiles = tiles.sort((a, b) => a.halfWidth - b.halfWidth);
    return true;
  }

  #find(wanted: Tile): Tile | undefined {
    for (const tile of this.tiles) if (tile.isLike(wanted)) return tile;
    return undefined;
  }

  #notePose({ position, rotation, scale }: Similarity, first: number, second: number): void {
    for (let lane = 0; lane < 3; lane++) this.#note(position[lane]);
    for (let lane = 0; lane < 4; lane++) this.#note(rotation[lane]);
    this.#note(scale);
    this.#note(first);
    this.#note(second);
  }

  #note(value: number): void {
    if (this.#course[this.#noted] !== value) this.#outdate();
    this.#course[this.#noted++] = value;
  }

  #outdate(): void {
    for (const tile of this.tiles) tile.drawnIn = 0;
  }
}
