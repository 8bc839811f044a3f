import { quatd } from 'wgpu-matrix';
import { Camera } from '../../../components/camera.ts';
import { FirstPerson, WalkActions } from '../../../components/first-person.ts';
import { type Action, Input } from '../../../components/input.ts';
import { Transform } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Quat } from '../../../engine/ecs/fields.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { clamp } from '../../../engine/math/vector.ts';
import { actionNames, type Command, NO_COMMAND, SharedActions } from '../commands.ts';

/** This step's command. The avatar has been turning with each frame, and `facing` is its rotation as the last step left it. */
export function readControls(world: World, avatar: Entity, facing: Quat): Command {
  const [, y, , w] = quatd.multiply(quatd.conjugate([...facing]), [...world.get(avatar, Transform).rotation]);
  const aim = { turn: y === 0 ? 0 : 2 * Math.atan(y / w), pitch: world.columns(FirstPerson).pitch[avatar] };
  if (!world.columns(Camera).active[avatar]) return { ...NO_COMMAND, ...aim };
  const input = world.resource(Input);
  const axis = (more: Action, less: Action): number => clamp(input.value(more) - input.value(less), -1, 1);
  return {
    ...aim,
    right: axis(WalkActions.Right, WalkActions.Left),
    back: axis(WalkActions.Back, WalkActions.Forward),
    held: bitsOf(world, (action) => input.pressed(action)),
    struck: bitsOf(world, (action) => input.justPressed(action)),
  };
}

function bitsOf(world: World, isSet: (action: Action) => boolean): number {
  const names = actionNames(world);
  const set = world.resource(SharedActions).own.filter((action) => names.includes(action.name) && isSet(action));
  return set.reduce((bits, { name }) => bits | (1 << names.indexOf(name)), 0);
}
