import { type Signal, signal } from '@preact/signals';
import type { EntryId } from '../document/entry.ts';
import type { Editor } from '../editor.ts';
import type { Filing } from '../filing/filing.ts';
import type { Sharing } from '../sharing/sharing.ts';
import type { Viewport } from '../viewport/viewport.ts';
import type { Problems } from './problems.ts';

/** What every panel is given. */
export interface Desk {
  readonly editor: Editor;
  readonly viewport: Viewport;
  readonly filing: Filing;
  readonly sharing: Sharing;
  readonly problems: Problems;
  readonly layout: Layout;
}

/** What is open, which several panels and the shortcuts have a say in. */
export class Layout {
  /** The panels are out of the way, and the page has its canvas back. Only during play. */
  readonly isHidden: Signal<boolean> = signal(false);
  /** The title of the dock's open tab. */
  readonly tab = signal<string | undefined>(undefined);
  /** The entry whose name is being typed in the tree. */
  readonly renaming = signal<EntryId | undefined>(undefined);
  readonly showsShortcuts: Signal<boolean> = signal(false);
}
