import { Unread } from '../../components/level.ts';
import { Registry } from '../../engine/app/registry.ts';
import { type State, States } from '../../engine/app/state.ts';
import { Clock } from '../../engine/app/time.ts';
import { field } from '../../engine/ecs/fields.ts';
import type { Settings } from '../../engine/ecs/resource.ts';
import type { Fields, Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import { LEVEL_SETTINGS } from './format.ts';

/** Something that a level's `resources` may hold. */
export interface LevelResource {
  readonly name: string;
  readonly fields: Fields;
  read(world: World): Values;
  /** Leaves the fields that are not given as they are. */
  write(world: World, values: Values): void;
}

const CLOCK: LevelResource = {
  name: 'Time',
  fields: {
    elapsed: field.number(0, { min: 0, doc: 'Game seconds, up to the end of the latest fixed step.' }),
    steps: field.integer(0, { min: 0, doc: 'Fixed steps so far.' }),
  },
  read: (world) => ({ elapsed: world.resource(Clock).stepped, steps: world.resource(Clock).steps }),
  write(world, values): void {
    const { elapsed, steps } = { ...this.read(world), ...values };
    world.resource(Clock).resume(elapsed as number, steps as number);
  },
};

/** The engine's settings and its clock, then the game's settings and states. */
export function levelResources(world?: World): LevelResource[] {
  const registered = [...(world?.resource(Registry).values() ?? [])].filter((type): type is Settings => type.kind === 'settings');
  const states = [...(world?.resource(States).keys() ?? [])];
  return [...LEVEL_SETTINGS.map(ofSettings), CLOCK, ...registered.map(ofSettings), ...states.map(ofState)];
}

/** For one that this App does not know. */
export function unreadResource(name: string): LevelResource {
  return {
    name,
    fields: {},
    read: (world) => world.resource(Unread).resources.get(name) as Values,
    write(world, values): void {
      const { resources } = world.resource(Unread);
      if (values === undefined) resources.delete(name);
      else resources.set(name, values);
    },
  };
}

function ofSettings(type: Settings): LevelResource {
  return {
    name: type.name,
    fields: type.fields,
    read: (world) => world.resource(type),
    write: (world, values) => world.configure(type, values),
  };
}

/** No `onExit` or `onEnter` runs, since what they did to the world is in the save already. */
function ofState(state: State): LevelResource {
  const word = field.choice(state.values as [string, ...string[]]);
  return {
    name: `state:${state.name.replace(/\s/g, '_')}`,
    fields: { value: word, next: word },
    read(world): Values {
      const { current, next } = world.resource(States).get(state) ?? {};
      return { value: current, next };
    },
    write(world, { value, next = value }): void {
      if (value !== undefined) world.resource(States).set(state, { current: value as string, next: next as string, entered: true });
    },
  };
}
