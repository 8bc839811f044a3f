import type { Edit } from '../editor.ts';
import type { Spot } from '../viewport/viewport.ts';

/** Adds and selects a `Model`, named after its file. */
export function addingModel(src: string, { room, position }: Spot): Edit {
  return (document) => {
    const stem = src.replace(/.*\/|\.\w+$/g, '');
    let name = stem;
    for (let count = 2; document.named(name); count++) name = `${stem}-${count}`;
    const InRoom = room === undefined ? undefined : document.entry(room)?.key;
    const [added, id] = document.adding({ name, InRoom, Transform: { position }, Model: { src } });
    return { document: added, selection: [id] };
  };
}
