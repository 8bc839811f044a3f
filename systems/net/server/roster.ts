import { vec3d } from 'wgpu-matrix';
import { Carrier, Holding } from '../../../components/character.ts';
import { FirstPerson } from '../../../components/first-person.ts';
import { LinkCondition, Player, PlayerLeft, PlayerSpawned } from '../../../components/net.ts';
import { RigidBody } from '../../../components/physics.ts';
import { WiringActions } from '../../../components/wiring.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { useHands } from '../../characters/obey-player.ts';
import type { Edition } from '../../levels/load-level.ts';
import { catchUp } from '../../physics/catch-up.ts';
import type { Keys } from '../../saves/keys.ts';
import { trackLinks } from '../../streaming/room-graph.ts';
import { pressUse } from '../../wiring/switches.ts';
import { type Buttons, buttonsOf, face, Obeying, obey } from '../commands.ts';
import { dismissUnplayed, spawnAvatar, stepAside } from './avatars.ts';
import { Bars } from './bar-links.ts';
import { isFallingForEver } from './falls.ts';
import { interestOf } from './interest.ts';
import type { Journal } from './journal.ts';
import { restorePlace, writePlace } from './places.ts';
import type { Seat } from './seat.ts';

/** Who is in a world. It gives each of them an avatar, and has that obey them. */
export class Roster {
  /** By the id of the player. */
  readonly seats = new Map<string, Seat>();
  readonly #world: World;
  readonly #edition: Edition;
  readonly #journal: Journal;
  readonly #bars = new Bars();

  constructor(world: World, edition: Edition, journal: Journal) {
    this.#world = world;
    this.#edition = edition;
    this.#journal = journal;
  }

  /** Each seat that has an avatar at this moment. */
  *seated(): Generator<[Seat, Entity]> {
    for (const seat of this.seats.values()) if (seat.avatar?.entity) yield [seat, seat.avatar.entity];
  }

  /** For newcomers, and for those whose avatars have been despawned by the game or with their room. */
  embody(): void {
    dismissUnplayed(this.#world);
    for (const seat of this.seats.values()) if (!seat.avatar?.entity) this.#spawn(seat);
  }

  /** They are embodied again at the start. */
  despawnFallen(): void {
    for (const [, avatar] of this.seated()) if (isFallingForEver(this.#world, avatar)) this.#world.despawn(avatar);
  }

  obeyCommands(): void {
    const world = this.#world;
    world.resource(Obeying).clear();
    for (const [seat, avatar] of this.seated()) {
      const command = seat.inbox.take(isStill(world, avatar));
      if (!world.has(avatar, FirstPerson)) continue;
      face(world, avatar, command);
      obey(world, avatar, command);
    }
    for (const [avatar, { struck }] of world.resource(Obeying)) {
      const buttons = struck === 0 ? undefined : buttonsOf(world, avatar);
      if (buttons?.justPressed(WiringActions.Use)) pressUse(world, avatar);
      if (buttons && world.has(avatar, Carrier)) useHandsOnThings(world, avatar, buttons);
    }
  }

  /** One hop is as far as a step can go. */
  barDeniedLinks(): void {
    const world = this.#world;
    if (!world.hasResource(LinkCondition)) return;
    catchUp(world);
    world.run(trackLinks);
    this.#bars.apply(world, new Map(Array.from(this.seated(), ([, avatar]) => [avatar, interestOf(world, avatar, 1).denied])));
  }

  /** Brings the seat's `place` up to date. A place that no level could hold leaves it as it was. */
  notePlace(seat: Seat, keys: Keys): void {
    try {
      if (seat.avatar?.entity) seat.place = writePlace(this.#world, keys, seat.avatar.entity);
    } catch (error) {
      if (!(error instanceof TransomError)) throw error;
      this.#world.resource(Warn)(error.fault);
    }
  }

  remove(seat: Seat): void {
    const { id, name } = seat.identity;
    seat.disconnect();
    this.seats.delete(id);
    if (seat.avatar?.entity) this.#world.despawn(seat.avatar.entity);
    this.#world.send(PlayerLeft, { id, name });
  }

  #spawn(seat: Seat): void {
    const world = this.#world;
    const { id, name } = seat.identity;
    const avatar = spawnAvatar(world, this.#edition, { id, name });
    if (seat.place !== undefined) restorePlace(world, this.#journal.keys, avatar, seat.place, seat.avatar !== undefined);
    catchUp(world);
    stepAside(world, avatar);
    world.send(PlayerSpawned, { player: avatar, isNew: seat.place === undefined && seat.avatar === undefined });
    seat.avatar = world.handle(avatar);
  }
}

/** A character is light enough to carry, and a player who was picked up could do nothing about it. */
function useHandsOnThings(world: World, avatar: Entity, buttons: Buttons): void {
  useHands(world, avatar, buttons);
  const held = world.target(avatar, Holding);
  if (held && world.has(held, Player)) world.remove(avatar, Holding);
}

/** Metres a second. */
const STILL = 0.01;

function isStill(world: World, avatar: Entity): boolean {
  return !world.has(avatar, RigidBody) || vec3d.length(world.columns(RigidBody).velocity.subarray(avatar * 3, avatar * 3 + 3)) < STILL;
}
