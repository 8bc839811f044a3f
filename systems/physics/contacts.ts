import { type Collision, CollisionEnded, CollisionStarted } from '../../components/physics.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Tag } from './tag.ts';

interface Pair extends Collision {
  /** Pairs of colliders that touch. */
  count: number;
  isAnnounced: boolean;
}

/** Counts touching colliders by pair of entities. Copies and stitched scenery come and go, and games must not hear of it. */
export class ContactLedger {
  readonly #pairs = new Map<string, Pair>();
  readonly #changed = new Set<string>();

  touch(a: Tag, b: Tag): void {
    if (a.touching.has(b) || !isNews(a, b)) return;
    a.touching.add(b);
    b.touching.add(a);
    this.#count(a, b, 1);
  }

  part(a: Tag, b: Tag): void {
    if (!a.touching.delete(b)) return;
    b.touching.delete(a);
    this.#count(a, b, -1);
  }

  announce(world: World): void {
    for (const key of this.#changed) {
      const pair = this.#pairs.get(key) as Pair;
      const { a, b, isSensor } = pair;
      if (pair.isAnnounced !== pair.count > 0) world.send(pair.isAnnounced ? CollisionEnded : CollisionStarted, { a, b, isSensor });
      pair.isAnnounced = true;
      if (pair.count === 0) this.#pairs.delete(key);
    }
    if (this.#changed.size > 0) this.#changed.clear();
  }

  #count(one: Tag, other: Tag, change: number): void {
    const isSensor = senses(one) || senses(other);
    const [a, b] = (isSensor ? senses(one) : one.name < other.name) ? [one.name, other.name] : [other.name, one.name];
    const key = `${a} ${b} ${isSensor}`;
    const pair = this.#pairs.get(key) ?? { a, b, isSensor, count: 0, isAnnounced: false };
    pair.count += change;
    this.#pairs.set(key, pair);
    this.#changed.add(key);
  }
}

function senses({ part }: Tag): boolean {
  return part.sensor && !part.isLegs;
}

/** A sensor reports only things that move, and not their own sensors. */
function isNews(a: Tag, b: Tag): boolean {
  if (senses(a) === senses(b)) return !a.part.sensor && !b.part.sensor;
  const { copy, solid } = senses(a) ? b : a;
  return copy !== undefined || solid?.isKinematic === true;
}

export const Contacts = resource('Contacts', () => new ContactLedger());

export function announceCollisions(world: World): void {
  world.resource(Contacts).announce(world);
}
