import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../controls/icon-button.tsx';
import type { Desk } from '../desk.ts';
import { describeChord, SHORTCUTS } from '../shortcuts.ts';

type Line = { readonly chords: readonly string[]; readonly does: string };

const IN_THE_VIEW: readonly Line[] = [
  { chords: ['Click'], does: 'Select, through portals too' },
  { chords: ['Shift+click'], does: 'Add to the selection' },
  { chords: ['Drag'], does: 'Look around' },
  { chords: ['Shift+drag'], does: 'Pan' },
  { chords: ['Alt+drag'], does: 'Orbit' },
  { chords: ['Wheel'], does: 'Go towards the pointer' },
  { chords: ['W', 'A', 'S', 'D'], does: 'Fly' },
  { chords: ['Q', 'E'], does: 'Sink and rise' },
  { chords: ['F'], does: 'Frame the selection' },
  { chords: ['1', '2', '3'], does: 'Move, turn and scale' },
];

export function ShortcutSheet({ layout }: Desk): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="sheet"
      aria-label="Shortcuts"
      closedby="any"
      onKeyDown={(event) => event.stopPropagation()}
      onClose={() => (layout.showsShortcuts.value = false)}
    >
      <Lines heading="In the view" lines={IN_THE_VIEW} />
      <Lines heading="Anywhere" lines={SHORTCUTS} />
      <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
    </dialog>
  );
}

function Lines({ heading, lines }: { readonly heading: string; readonly lines: readonly Line[] }): VNode {
  return (
    <section>
      <h2>{heading}</h2>
      <dl>
        {lines.map(({ chords, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {chords.map((chord) => (
                <kbd key={chord}>{describeChord(chord)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
