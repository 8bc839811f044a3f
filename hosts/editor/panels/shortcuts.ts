import { deleteSelection, duplicateSelection, hideOrShow, playOrStop, renameSelection } from './commands.ts';
import type { Desk } from './desk.ts';

interface Shortcut {
  /** As `chordOf` writes them. Ctrl stands for Command too. */
  readonly chords: readonly string[];
  readonly does: string;
  /** Most do nothing while a field or the game has the keys. */
  readonly worksIn?: readonly ('field' | 'game')[];
  run(desk: Desk): unknown;
}

export const SHORTCUTS: readonly Shortcut[] = [
  { chords: ['Ctrl+Z'], does: 'Undo', run: ({ editor }) => editor.undo() },
  { chords: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo', run: ({ editor }) => editor.redo() },
  { chords: ['Ctrl+S'], does: 'Save', worksIn: ['field'], run: ({ filing }) => filing.save() },
  { chords: ['Ctrl+D'], does: 'Duplicate', run: duplicateSelection },
  { chords: ['Delete', 'Backspace'], does: 'Delete', run: deleteSelection },
  { chords: ['F2'], does: 'Rename', run: renameSelection },
  { chords: ['Escape'], does: 'Leave a tool, or select nothing', run: ({ editor }) => editor.select([]) },
  { chords: ['P'], does: 'Place an aperture', run: ({ viewport }) => viewport.startPlacing() },
  { chords: ['L'], does: 'Link two apertures', run: ({ viewport }) => viewport.startLinking() },
  { chords: ['Ctrl+Enter'], does: 'Play from here, or stop', worksIn: ['field', 'game'], run: playOrStop },
  { chords: ['F9'], does: 'Play without the panels, or show them', worksIn: ['field', 'game'], run: hideOrShow },
  { chords: ['?'], does: 'Show these shortcuts', run: ({ layout }) => (layout.showsShortcuts.value = true) },
];

const UNTYPED_INPUTS = ['checkbox', 'radio', 'color', 'button', 'range'];

/** `root` holds the panels. */
export function listenToShortcuts(desk: Desk, root: ShadowRoot, signal: AbortSignal): void {
  // To the page's own listeners, every key comes from the host, so they could not tell that it was typed in a field.
  root.addEventListener('keydown', (event) => {
    if (!isTyping(event.target as HTMLElement)) return;
    event.stopPropagation();
    obeyShortcut(desk, root, event as KeyboardEvent);
  });
  addEventListener('keydown', (event) => obeyShortcut(desk, root, event), { signal });
}

/** During play, a key that is pressed outside the panels is the game's. */
function obeyShortcut(desk: Desk, root: ShadowRoot, event: KeyboardEvent): void {
  const shortcut = SHORTCUTS.find(({ chords }) => chords.includes(chordOf(event)));
  if (!shortcut || event.defaultPrevented || event.isComposing) return;
  const [target] = event.composedPath() as HTMLElement[];
  const isForGame = desk.editor.mode.peek() !== 'editing' && target.getRootNode() !== root;
  // Letters search a list, which has no undo of its own.
  const isSearching = target instanceof HTMLSelectElement && !event.ctrlKey && !event.metaKey;
  const taker = isTyping(target) || isSearching ? 'field' : isForGame && 'game';
  if (taker && !shortcut.worksIn?.includes(taker)) return;
  event.preventDefault();
  // Leaving a field enters what has been typed in it.
  if (isTyping(target)) target.blur();
  if (!(event.repeat && shortcut.worksIn)) shortcut.run(desk);
}

/** With the sign that a Mac has on its key. */
export function describeChord(chord: string): string {
  return chord.replace('Escape', 'Esc').replace('Ctrl+', /Mac|iPhone|iPad/.test(navigator.platform) ? '⌘' : 'Ctrl+');
}

function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // A keyboard with other letters than the Latin ones still has its Z where it is printed.
  const name = /^[^\x20-\x7e]$/.test(key) ? code.replace('Key', '') : key.replace(/^[a-z]$/, (letter) => letter.toUpperCase());
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && name !== '?' && 'Shift', name].filter(Boolean).join('+');
}

function isTyping(target: HTMLElement): boolean {
  if (target instanceof HTMLInputElement) return !UNTYPED_INPUTS.includes(target.type);
  return target instanceof HTMLTextAreaElement || target.isContentEditable;
}
