import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { labelOf } from '../edits/names.ts';
import { Icon } from './controls/icon.tsx';
import { IconButton } from './controls/icon-button.tsx';
import type { Desk } from './desk.ts';
import { Banners } from './filing-views.tsx';
import { describeChord } from './shortcuts.ts';
import { addAndEnterRoom } from './toolbar/add-menu.tsx';

const NOTICE_MS = { info: 4000, error: 12_000 };

/** The middle of the editor: the game's canvas, the viewport over that, and what is said over both. */
export function Stage(desk: Desk): VNode {
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => picture.current?.append(desk.viewport.element), []);
  const [isDropping, setDropping] = useState(false);
  const offer = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDropping(true);
  };
  const drop = ({ dataTransfer, clientX, clientY }: DragEvent): void => {
    setDropping(false);
    if (dataTransfer?.files.length) void desk.filing.addModel([...dataTransfer.files], desk.viewport.spotAt(clientX, clientY));
  };
  return (
    <main
      class="stage"
      aria-label="View"
      data-mode={desk.editor.mode.value}
      onDragOver={offer}
      onDragLeave={() => setDropping(false)}
      onDrop={drop}
    >
      <slot />
      <div ref={picture} class="picture" />
      <Whereabouts {...desk} />
      {isDropping ? <DropZone /> : <Welcome {...desk} />}
      <Banners {...desk} />
      <div class="messages">
        <NoticeCard {...desk} />
        <Hint {...desk} />
      </div>
    </main>
  );
}

function Whereabouts({ editor, viewport }: Desk): VNode | null {
  const room = editor.document.value.entry(viewport.room.value ?? -1);
  if (!room || editor.mode.value !== 'editing') return null;
  return (
    <p class="chip whereabouts" title="The room that the camera is in">
      <Icon name="room" />
      <span class="clip">{labelOf(room)}</span>
    </p>
  );
}

function Welcome(desk: Desk): VNode | null {
  if (desk.editor.document.value.entries.length > 0 || desk.editor.mode.value !== 'editing') return null;
  return (
    <div class="welcome">
      <Icon name="aperture" />
      <h2>This level is empty</h2>
      <p>Add two rooms, place an aperture in each, and link them.</p>
      <button type="button" class="primary" onClick={() => addAndEnterRoom(desk)}>
        Add a room
      </button>
    </div>
  );
}

function DropZone(): VNode {
  return (
    <div class="drop-zone">
      <Icon name="model" />
      <h2>Drop a model where it should stand</h2>
      <p>A .glb file, or a .gltf file along with those that it needs</p>
    </div>
  );
}

function Hint({ editor, viewport }: Desk): VNode | null {
  if (viewport.errand.value) return <p class="chip hint errand">{viewport.hint.value}</p>;
  const playing = `Click to look round with the mouse. Esc lets it go, and ${describeChord('Ctrl+Enter')} stops.`;
  if (editor.mode.value !== 'editing') return <p class="chip hint">{playing}</p>;
  return editor.document.value.entries.length > 0 ? <p class="chip hint">{viewport.hint.value}</p> : null;
}

function NoticeCard({ editor: { notice } }: Desk): VNode | null {
  const shown = notice.value;
  const dismiss = (): void => {
    notice.value = null;
  };
  useEffect(() => {
    const timer = shown ? setTimeout(dismiss, NOTICE_MS[shown.kind]) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  return (
    <div class={`card ${shown.kind}`} role={shown.kind === 'error' ? 'alert' : 'status'}>
      <Icon name={shown.kind === 'error' ? 'error' : 'tick'} />
      <p>{shown.text}</p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
