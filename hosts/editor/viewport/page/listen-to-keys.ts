import type { Tool } from '../options.ts';
import type { Workbench } from '../workbench.ts';
import { modifiersOf } from './listen-to-pointer.ts';

const TOOLS: Readonly<Record<string, Tool>> = { Digit1: 'move', Digit2: 'turn', Digit3: 'scale' };
const TAKES_TEXT =
  'textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=button], [type=color], [type=range])';

/** Keys count wherever the focus is, unless it is in a field, a menu or a dialog. The arrows belong to whichever panel has it. */
export function listenToKeys(bench: Workbench, element: HTMLElement, signal: AbortSignal): void {
  const { flight } = bench;

  function press(event: KeyboardEvent): void {
    const target = event.composedPath()[0] as Element;
    noteModifiers(event);
    // macOS never reports the release of a key that was let go under Command.
    if (event.metaKey) flight.releaseAll();
    if (target.matches(TAKES_TEXT) || target.closest('dialog, [role=menu]')) return;
    const isElsewhere = event.code.startsWith('Arrow') && target !== element && target !== document.body;
    const isFree = bench.editor.mode.peek() === 'editing' && !event.ctrlKey && !event.metaKey && !event.altKey && !isElsewhere;
    if (event.code === 'Escape' ? bench.cancel() : isFree && obey(event.code)) event.preventDefault();
  }

  function noteModifiers(event: KeyboardEvent): void {
    flight.isHurrying = event.shiftKey;
    bench.pointer.modify(modifiersOf(event));
  }

  function obey(code: string): boolean {
    if (code === 'KeyF') void bench.frameSelection();
    else if (Object.hasOwn(TOOLS, code)) bench.tool.value = TOOLS[code];
    else return flight.press(code);
    return true;
  }

  function release(event: KeyboardEvent): void {
    noteModifiers(event);
    flight.release(event.code);
  }

  // Before the panels, so that they can tell an Esc that has been used.
  addEventListener('keydown', press, { signal, capture: true });
  addEventListener('keyup', release, { signal, capture: true });
  addEventListener('blur', () => flight.releaseAll(), { signal });
}
