import type { Component } from '../../../../engine/ecs/component.ts';
import { holds, isReference } from '../../../../engine/ecs/map-leaves.ts';
import { TransomError } from '../../../../engine/error.ts';
import type { Entry } from '../../document/entry.ts';
import { valueAt } from '../../document/json-text.ts';
import type { Editor } from '../../editor.ts';
import { declarationsOf, valuesOf } from '../../edits/declarations.ts';
import type { Change } from './binding.ts';

/** Shows in the world the plain fields that a change would write, in place of any earlier preview. One that is refused shows nothing. */
export function preview(editor: Editor, change: Change | undefined): void {
  const before = editor.document.peek();
  editor.live.previews.takeBack();
  try {
    for (const entry of change?.(before).listed ?? []) {
      const former = before.entry(entry.id);
      if (former && former.text !== entry.text) show(editor, former, entry);
    }
  } catch (error) {
    if (!(error instanceof TransomError)) throw error;
  }
}

function show({ world, live }: Editor, former: Entry, { id, json }: Entry): void {
  const entity = live.entityOf(id);
  for (const type of declarationsOf(world).values()) {
    if (!entity || type.kind !== 'component' || !world.has(entity, type)) continue;
    for (const [key, field] of Object.entries(type.fields)) {
      const [was, is] = [former.json, json].map((version) => JSON.stringify(valueAt(version, [type.name, key])));
      if (was !== is && !holds(field, isReference)) live.previews.show(entity, type as Component, { [key]: valuesOf(json, type)[key] });
    }
  }
}
