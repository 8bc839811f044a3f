import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import { joinMoves } from '../moves.ts';
import type { Correction, EntityNews, NetId, Update, WireLink } from '../protocol.ts';
import { EVERYWHERE, type Ledger } from './ledger.ts';
import type { SharedEntity } from './shared-entity.ts';
import type { Parcel } from './wire.ts';

/** What one client is to have as of this update. */
export interface Outlook {
  readonly tick: number;
  readonly rooms: ReadonlySet<Entity>;
  readonly links: ReadonlyMap<NetId, WireLink>;
  /** By name. Each is the same object for as long as it does not change. */
  readonly settings: ReadonlyMap<string, Values>;
  readonly own: Correction;
}

/** Remembers what one client has, and writes the updates that bring it up to date. */
export class Outbox {
  readonly #ledger: Ledger;
  readonly #known = new Set<SharedEntity>();
  readonly #assets = new Set<string>();
  #homes: ReadonlySet<Entity> = new Set();
  #former: Outlook | undefined;
  #serial = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** Makes the next update a baseline. It must be called if the ledger turns a page that this does not write. */
  forget(): void {
    this.#known.clear();
    this.#assets.clear();
    this.#homes = new Set();
    this.#former = undefined;
  }

  write(outlook: Outlook): Update {
    const former = this.#former;
    const homes = new Set(outlook.rooms).add(EVERYWHERE);
    const gone = this.#departures(homes);
    const { parcels, moves } = this.#news(homes);
    [this.#homes, this.#former] = [homes, outlook];
    const entities = parcels.map(({ news }): EntityNews => news);
    for (const { id } of entities) gone.delete(id);
    return {
      type: 'update',
      serial: ++this.#serial,
      tick: outlook.tick,
      isBaseline: !former,
      entities,
      moves: joinMoves(moves),
      gone: [...gone],
      links: changedLinks(former?.links, outlook.links),
      assets: this.#newAssets(parcels),
      settings: Object.fromEntries([...outlook.settings].filter(([name, values]) => former?.settings.get(name) !== values)),
      own: outlook.own,
    };
  }

  #departures(homes: ReadonlySet<Entity>): Set<NetId> {
    const gone = new Set<NetId>();
    const check = (shared: SharedEntity): void => {
      if (!(this.#ledger.has(shared) && homes.has(shared.home)) && this.#known.delete(shared)) gone.add(shared.id);
    };
    for (const home of this.#homes) {
      this.#ledger.pages.get(home)?.left.forEach(check);
      if (!homes.has(home)) for (const shared of this.#ledger.in(home)) check(shared);
    }
    return gone;
  }

  #news(homes: ReadonlySet<Entity>): { parcels: Parcel[]; moves: Uint8Array[] } {
    const parcels: Parcel[] = [];
    const moves: Uint8Array[] = [];
    for (const home of homes) {
      const changed = this.#ledger.pages.get(home)?.changed;
      for (const shared of this.#homes.has(home) ? (changed ?? []) : this.#ledger.in(home)) {
        if (!this.#known.has(shared)) {
          this.#known.add(shared);
          parcels.push(shared.whole);
        } else if (changed?.has(shared)) {
          if (shared.delta) parcels.push(shared.delta);
          if (shared.move) moves.push(shared.move);
        }
      }
    }
    return { parcels, moves };
  }

  #newAssets(parcels: readonly Parcel[]): Values {
    const fresh: Record<string, unknown> = {};
    for (const { assets } of parcels) for (const id in assets) if (!this.#assets.has(id)) fresh[id] = assets[id];
    for (const id in fresh) this.#assets.add(id);
    return fresh;
  }
}

function changedLinks(former: Outlook['links'] = new Map(), links: Outlook['links']): Update['links'] {
  const changes: [NetId, WireLink | null][] = [];
  for (const entry of former.keys()) if (!links.has(entry)) changes.push([entry, null]);
  for (const [entry, link] of links) if (!isSameLink(link, former.get(entry) ?? {})) changes.push([entry, link]);
  return changes;
}

function isSameLink(link: Values, other: Values): boolean {
  for (const key in link) if (link[key] !== other[key]) return false;
  return true;
}
