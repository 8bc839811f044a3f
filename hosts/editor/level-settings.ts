import type { World } from '../../engine/ecs/world.ts';
import { levelResources } from '../../systems/levels/level-resources.ts';
import { valueAt } from './document/json-text.ts';
import type { LevelDocument } from './document/level-document.ts';

/**
 * A revision leaves a setting that it no longer writes as the world has it, so undoing one would not show. The result takes each such
 * field back to what the game had or, if the level wrote it from the start, to its default.
 */
export function settingsRestorer(world: World, opened: LevelDocument): (former: LevelDocument, next: LevelDocument) => void {
  const { resources: first } = opened.header;
  const unwritten = levelResources(world).flatMap((type) =>
    Object.entries(type.fields).map(([key, field]) => {
      const isWritten = valueAt(first, [type.name, key]) !== undefined;
      return { type, key, value: isWritten ? field.default : type.read(world)[key] };
    }),
  );
  return (former, next) => {
    const versions = [former.header.resources, next.header.resources];
    for (const { type, key, value } of unwritten) {
      const [was, is] = versions.map((resources) => valueAt(resources, [type.name, key]));
      if (was === undefined || JSON.stringify(was) === JSON.stringify(is)) continue;
      type.write(world, { [key]: value });
      // A struct may have lost only some of its fields.
      if (is !== undefined) type.write(world, { [key]: is });
    }
  };
}
