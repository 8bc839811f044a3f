import { type ReadonlySignal, signal } from '@preact/signals';
import type { Vec3 } from '../../../engine/ecs/fields.ts';
import type { EntryId } from '../document/entry.ts';
import type { Editor } from '../editor.ts';

export type Tool = 'move' | 'turn' | 'scale';

export interface Snap {
  readonly isOn: boolean;
  readonly metres: number;
  readonly degrees: number;
  /** Scales are multiples of this. */
  readonly scale: number;
}

export interface Overlays {
  readonly apertures: boolean;
  readonly colliders: boolean;
  /** For what has nothing to draw: lights, cameras, sensors and empty entities. */
  readonly markers: boolean;
}

/** A place for something new. */
export interface Spot {
  /** Nothing for the default room. */
  readonly room: EntryId | undefined;
  /** In the room's coordinates, snapped and rounded. */
  readonly position: Vec3;
  /** Of the surface that it is on. Nothing in mid-air. */
  readonly normal: Vec3 | undefined;
}

/**
 * The picture of the level, and the tools that work in it. It takes these keys: W, A, S, D, Q, E, the arrows, F, 1, 2, 3 and Esc.
 * It calls `preventDefault` on an Esc that it has used.
 */
export class Viewport {
  /** To be laid exactly over the canvas, in a positioned parent. It lets the pointer through during play. */
  readonly element: HTMLElement;
  readonly tool = signal<Tool>('move');
  readonly snap = signal<Snap>({ isOn: true, metres: 0.25, degrees: 15, scale: 0.25 });
  readonly axes = signal<'world' | 'local'>('world');
  readonly overlays = signal<Overlays>({ apertures: true, colliders: false, markers: true });
  /** What the pointer would do now, for the status line. */
  readonly hint: ReadonlySignal<string> = signal('');
  /** What the next click is wanted for, if not to select. */
  readonly errand: ReadonlySignal<'placing' | 'linking' | 'picking' | undefined> = signal(undefined);
  /** The room that the free camera is in. Nothing for the default room. */
  readonly room: ReadonlySignal<EntryId | undefined> = signal(undefined);
  readonly #editor: Editor;

  constructor(editor: Editor, canvas: HTMLCanvasElement) {
    this.#editor = editor;
    this.element = canvas.ownerDocument.createElement('div');
  }

  /** It waits for edits to land, so it may be called straight after the one that made the selection. So may `enterRoom`. */
  frameSelection(): void {}

  enterRoom(_room: EntryId | undefined): void {}

  /** The next click on a surface puts this aperture there or, with none given, a new one. */
  startPlacing(_aperture?: EntryId): void {}

  /** Links this aperture, or else the selected one, or else the next that is picked, to the one that is picked after it. */
  startLinking(_from?: EntryId): void {}

  /** Resolves with the next accepted entry that is clicked here or selected anywhere, and leaves the selection as it was. */
  async pickEntry(_hint: string, _accepts: (id: EntryId) => boolean): Promise<EntryId | undefined> {
    return undefined;
  }

  /** Gives up a drag or an errand. */
  cancel(): void {}

  spotAt(_clientX: number, _clientY: number): Spot {
    return this.spotAhead();
  }

  spotAhead(): Spot {
    return { room: this.room.peek(), position: [0, 0, 0], normal: undefined };
  }

  playFromHere(): Promise<void> {
    return this.#editor.play();
  }
}
