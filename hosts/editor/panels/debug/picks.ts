import type { Entity } from '../../../../engine/ecs/entity.ts';
import { goTo } from '../commands.ts';
import type { Desk } from '../desk.ts';

export const PICK_HINT = 'Click to select it. Double-click to go there.';

interface Picks {
  readonly 'aria-current': boolean;
  onClick(): void;
  onDblClick(): void;
}

/** The attributes of something that stands for an entity. They do nothing for one that is not the level's. */
export function picksOf(desk: Desk, entity: Entity | null): Picks {
  const { editor } = desk;
  const id = entity ? editor.live.entryOf(entity) : undefined;
  return {
    'aria-current': id !== undefined && editor.selection.value.includes(id),
    onClick: () => id !== undefined && editor.select([id]),
    onDblClick: () => id !== undefined && goTo(desk, id),
  };
}
