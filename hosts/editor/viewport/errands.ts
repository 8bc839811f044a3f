import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { Aperture } from '../../../components/portal.ts';
import { quote } from '../../../engine/suggest.ts';
import type { EntryId } from '../document/entry.ts';
import type { Editor } from '../editor.ts';
import { componentsOf, declarationsOf } from '../edits/declarations.ts';
import { link } from '../edits/links.ts';
import { labelOf } from '../edits/names.ts';
import type { Aim, Errand } from './errand.ts';
import type { Overlays } from './options.ts';
import { guidesOf } from './overlays/guides.ts';
import type { Marker } from './overlays/markers.ts';
import { type Pickable, pick } from './picking/pick.ts';
import type { Pixel } from './picking/sight.ts';
import { placing } from './placing/placing.ts';

const SELECTING = 'Click to select. Drag to look, W A S D Q E to fly, F to frame the selection.';

/** Decides what a click is for: selecting, unless something has asked for the next one. */
export class Errands {
  readonly current: ReadonlySignal<Errand> = computed(() => this.#asked.value ?? this.#selecting);
  readonly #asked = signal<Errand | undefined>(undefined);
  readonly #selecting: Errand = { kind: undefined, hint: SELECTING, aim: (pixel, _, isShifted) => this.#aimToSelect(pixel, isShifted) };
  readonly #editor: Editor;
  readonly #overlays: ReadonlySignal<Overlays>;
  readonly #markers: ReadonlySignal<readonly Marker[]>;

  constructor(editor: Editor, overlays: ReadonlySignal<Overlays>, markers: ReadonlySignal<readonly Marker[]>) {
    this.#editor = editor;
    this.#overlays = overlays;
    this.#markers = markers;
  }

  /** Says whether there was one to end. */
  end(): boolean {
    const errand = this.#asked.peek();
    this.#asked.value = undefined;
    errand?.end?.();
    return errand !== undefined;
  }

  place(aperture: EntryId | undefined): void {
    this.end();
    this.#asked.value = placing(this.#editor, aperture, () => this.end());
  }

  async link(first: EntryId | undefined): Promise<void> {
    const editor = this.#editor;
    const declared = declarationsOf(editor.world);
    const isAperture = (id: EntryId): boolean => componentsOf(declared, editor.document.peek().entry(id)?.json ?? {}).has(Aperture);
    const selected = editor.selection.peek().filter(isAperture);
    const from = first ?? selected[0] ?? (await this.pick('linking', 'Click the first aperture to link.', isAperture));
    if (from === undefined) return;
    const second = first === undefined && selected.length === 2 ? selected[1] : undefined;
    editor.select([from]);
    const hint = `Click the aperture that ${this.#nameOf(from)} leads to, or select it in the tree.`;
    const to = second ?? (await this.pick('linking', hint, (id) => id !== from && isAperture(id)));
    if (to === undefined) return;
    const ends = `${this.#nameOf(from)} to ${this.#nameOf(to)}`;
    if (editor.edit(`link ${ends}`, (document) => link(document, from, to))) editor.tell(`Linked ${ends}.`);
  }

  /** Whatever else is selected meanwhile is let be, since that is how one gets to another room. */
  pick(kind: 'linking' | 'picking', hint: string, accepts: (id: EntryId) => boolean): Promise<EntryId | undefined> {
    this.end();
    const editor = this.#editor;
    const selection = editor.selection.peek();
    return new Promise((resolve) => {
      const choose = (id: EntryId): void => {
        resolve(id);
        this.end();
      };
      const stopWatching = editor.selection.subscribe((ids) => {
        const id = ids === selection ? undefined : ids.at(-1);
        if (id !== undefined && accepts(id)) choose(id);
      });
      const aim = (pixel: Pixel): Aim => {
        const found = (['outlines', 'whole'] as const).map((apertures) => this.#entryAt(pixel, apertures));
        const { id, entity } = found.find((one) => one && accepts(one.id)) ?? {};
        return id === undefined ? {} : { entity, hint: `Click to choose ${this.#nameOf(id)}. Esc cancels.`, click: () => choose(id) };
      };
      const end = (): void => {
        stopWatching();
        editor.select(selection);
        resolve(undefined);
      };
      this.#asked.value = { kind, hint: `${hint} Esc cancels.`, aim, end };
    });
  }

  #aimToSelect(pixel: Pixel, adds: boolean): Aim {
    const editor = this.#editor;
    const found = this.#entryAt(pixel, this.#overlays.peek().apertures ? 'outlines' : 'none');
    const click = (): void => {
      const others = adds ? editor.selection.peek() : [];
      if (found && others.includes(found.id)) editor.select(others.filter((id) => id !== found.id));
      else editor.select(found ? [...others, found.id] : others);
    };
    return { ...found, click, hint: found && SELECTING.replace('select', () => `select ${this.#nameOf(found.id)}`) };
  }

  #entryAt(pixel: Pixel, apertures: Pickable['apertures']): (Aim & { readonly id: EntryId }) | undefined {
    const { world, live } = this.#editor;
    const guides = apertures !== 'whole' && this.#overlays.peek().markers ? guidesOf(world) : [];
    const picked = pick(world, pixel, { apertures, guides, markers: this.#markers.peek() });
    const id = picked && live.entryOf(picked.entity);
    return id === undefined ? undefined : { id, entity: live.entityOf(id), sight: picked?.sight };
  }

  #nameOf(id: EntryId): string {
    const entry = this.#editor.document.peek().entry(id);
    return entry ? quote(labelOf(entry)) : 'it';
  }
}
