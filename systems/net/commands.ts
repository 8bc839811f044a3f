// A command is all that a client says of one step. The server and the client's prediction obey it with the same code.

import { quatd } from 'wgpu-matrix';
import { CarryActions, Steering } from '../../components/character.ts';
import { FirstPerson, WalkActions } from '../../components/first-person.ts';
import { type Action, Input } from '../../components/input.ts';
import { Player } from '../../components/net.ts';
import { Transform } from '../../components/transform.ts';
import { WiringActions } from '../../components/wiring.ts';
import type { App } from '../../engine/app/app.ts';
import { writeVector } from '../../engine/ecs/column.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { field } from '../../engine/ecs/fields.ts';
import { resource } from '../../engine/ecs/resource.ts';
import { defaultsOf, type ValuesOf } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { paceOf, stride } from '../first-person/walk.ts';

const MOST_ACTIONS = 31;
const BITS = { min: 0, below: 2 ** MOST_ACTIONS };

export const COMMAND_FIELDS = {
  right: field.number(0, { min: -1, max: 1, doc: 'How far the player pushes to the right.' }),
  back: field.number(0, { min: -1, max: 1, doc: 'How far the player pushes backwards.' }),
  turn: field.number(0, { min: -Math.PI, max: Math.PI, doc: 'Radians to the left since the last command.' }),
  pitch: FirstPerson.fields.pitch,
  held: field.integer(0, { ...BITS, doc: 'A bit for each shared action that is pressed.' }),
  struck: field.integer(0, { ...BITS, doc: 'A bit for each that has been pressed since the last command.' }),
};

export type Command = ValuesOf<typeof COMMAND_FIELDS>;

export const NO_COMMAND: Command = /* @__PURE__ */ defaultsOf(COMMAND_FIELDS);

/** What a player is pressing in this step. */
export type Buttons = Pick<Input, 'pressed' | 'justPressed'>;

/** The names of the actions that commands carry, one for each bit. A client takes its server's. */
export const SharedActions = resource('SharedActions', () => ({
  own: [WalkActions.Run, WalkActions.Jump, CarryActions.Grab, CarryActions.Throw, WiringActions.Use] as Action[],
  agreed: undefined as readonly string[] | undefined,
}));

/** By avatar, the command of this step. */
export const Obeying = resource('Obeying', () => new Map<Entity, Command>());

/** Has clients send these actions of the game's to the server, where `buttonsOf` reads them. Call it on both sides. */
export function shareActions({ world }: App, ...actions: Action[]): void {
  const shared = world.resource(SharedActions);
  const all = [...new Set([...shared.own, ...actions])];
  if (all.length > MOST_ACTIONS || new Set(all.map(({ name }) => name)).size < all.length) {
    const message = `Up to ${MOST_ACTIONS} actions can be shared, each with a name of its own: ${all.map(({ name }) => name).join(', ')}.`;
    throw new TransomError({ code: 'bad-shared-actions', message, fix: 'Rename one, or share fewer.' });
  }
  shared.own = all;
}

/** For `FixedUpdate`: the shared actions of an avatar's player. For any other entity, as in a game played alone, it is `Input`. */
export function buttonsOf(world: World, player: Entity): Buttons {
  if (!world.has(player, Player)) return world.resource(Input);
  const { held, struck } = world.resource(Obeying).get(player) ?? NO_COMMAND;
  const names = actionNames(world);
  const isSet = (bits: number, { name }: Action): boolean => names.includes(name) && ((bits >> names.indexOf(name)) & 1) === 1;
  return { pressed: (action) => isSet(held, action), justPressed: (action) => isSet(struck, action) };
}

export function actionNames(world: World): readonly string[] {
  const { own, agreed } = world.resource(SharedActions);
  return agreed ?? own.map(({ name }) => name);
}

/** Apart from `obey`, since a client's own view has turned already by the time that it makes the command. */
export function face(world: World, player: Entity, { turn, pitch }: Pick<Command, 'turn' | 'pitch'>): void {
  const [{ rotation }, pitches] = [world.columns(Transform), world.columns(FirstPerson).pitch];
  if (turn !== 0) {
    const turned = rotation.subarray(player * 4, player * 4 + 4);
    quatd.normalize(quatd.rotateY(turned, turn, turned), turned);
    world.markChanged(player, Transform);
  }
  if (pitches[player] !== pitch) world.markChanged(player, FirstPerson);
  pitches[player] = pitch;
}

export function obey(world: World, player: Entity, command: Command): void {
  world.resource(Obeying).set(player, command);
  const buttons = buttonsOf(world, player);
  const pace = paceOf(world, player, command.right, command.back, buttons.pressed(WalkActions.Run));
  if (!world.has(player, Steering)) {
    stride(world, player, pace);
    return;
  }
  const { velocity, jump } = world.columns(Steering);
  writeVector(velocity, player, pace);
  jump[player] = Number(buttons.justPressed(WalkActions.Jump));
  world.markChanged(player, Steering);
}
