import { systemSet } from '../engine/app/system.ts';
import { resource } from '../engine/ecs/resource.ts';

/**
 * A key by its `KeyboardEvent.code` ("KeyW", "Space"), which names its place and not its letter; a button ("MouseLeft",
 * "PadSouth", "TapRight"); a trigger or one way of a stick ("PadLeftTrigger", "LeftStickUp", "TouchStickLeft"); or a movement in
 * pixels ("MouseX", "Wheel", "TouchY"). docs/input.md lists them. A leading "-" reverses its value.
 */
export type Control = string;

/** Something that a player can ask for, apart from which controls ask for it. */
export interface Action {
  readonly name: string;
  readonly defaults: readonly Control[];
}

/** Declares an action, with the controls that it has until `Input.bind` gives it others. */
export function action(name: string, defaults: readonly Control[]): Action {
  return Object.freeze({ name, defaults });
}

/**
 * What the player is doing. Edges and movements are those since the last frame or, in `FixedUpdate`, since the last step,
 * so a system sees each exactly once however frames and steps fall.
 */
export interface Input {
  pressed(action: Action): boolean;
  justPressed(action: Action): boolean;
  justReleased(action: Action): boolean;
  /** 1 while a key or button is held, from 0 to 1 for a stick or trigger, and the distance gone for a movement. */
  value(action: Action): number;

  bindings(action: Action): readonly Control[];
  /** Replaces the action's controls in this world. */
  bind(action: Action, controls: readonly Control[]): void;
  /** Whether it belongs to any action that has been bound or asked about. */
  isBound(control: Control): boolean;

  /** For hosts, tests and replays. What these report shows from the next frame. `amount` is from 0 to 1, and 1 by default. */
  press(control: Control, amount?: number): void;
  release(control: Control): void;
  releaseAll(): void;
  move(control: Control, distance: number): void;
}

/** Where a device's controls are reported. */
export type ControlSink = Pick<Input, 'press' | 'release' | 'releaseAll' | 'move'>;

/** The input plugin provides it. */
export const Input = resource<Input>('Input');

/** The input systems' sets, to order a game's systems against. */
export const InputSystems = {
  /** In `PreUpdate`. After it, `Input` shows this frame. */
  Gather: systemSet('Gather'),
} as const;
