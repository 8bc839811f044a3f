import { type Bundle, component, field, Name, type Plugin, type Quat, Room, type Vec3, type World } from 'transom-engine';
import type { Door } from './building.ts';
import { placard } from './signs.ts';
import { Site } from './site.ts';

export interface Doors {
  readonly entrance: Door;
  readonly exit: Door;
}

/** Work that yields wherever it may rest for a frame. The game runs meanwhile, so a loose thing must not come before its floor. */
export type Work<Result> = Generator<void, Result>;

export interface Exhibit {
  readonly title: string;
  /** What its placard says. */
  readonly text: string;
  /** Whether visitors keep their own gravity through its doors. */
  readonly carriesGravity?: boolean;
  /** Whatever systems it needs. */
  readonly plugin?: Plugin;
  /** The gallery links each exit to the next entrance. */
  build(plot: Plot): Work<Doors>;
}

/** On each room. Exhibits count from 1. */
export const PartOfExhibit = component('gallery:PartOfExhibit', { number: field.integer(1) });

/** A child of a room, where a visitor who skips to its exhibit is put. */
export const Start = component('gallery:Start', { number: field.integer(1) });

/** What an exhibit is given to build on. */
export class Plot {
  readonly world: World;
  readonly #exhibit: Exhibit;
  readonly #number: number;

  constructor(world: World, exhibit: Exhibit, number: number) {
    this.world = world;
    this.#exhibit = exhibit;
    this.#number = number;
  }

  room(name: string, look: Parameters<typeof Room>[0], ...components: Bundle[]): Site {
    return new Site(
      this.world,
      this.world.spawn(Room(look), Name({ value: name }), PartOfExhibit({ number: this.#number }), ...components),
    );
  }

  start(room: Site, position: Vec3, rotation?: Quat): void {
    this.world.add(room.at(position, rotation).entity, Start({ number: this.#number }));
  }

  placard(site: Site): void {
    placard(site, `${this.#number} · ${this.#exhibit.title}`, this.#exhibit.text);
  }
}
