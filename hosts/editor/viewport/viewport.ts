import { effect } from '@preact/signals';
import type { Editor, Mode } from '../editor.ts';
import { drawHandles } from './page/draw-handles.ts';
import { keepBookmark } from './page/keep-bookmark.ts';
import { listenToKeys } from './page/listen-to-keys.ts';
import { listenToPointer, pixelIn } from './page/listen-to-pointer.ts';
import { type Spot, spotAt } from './placing/spot.ts';
import { stepsOf } from './tidy.ts';
import { Workbench } from './workbench.ts';

export type { Overlays, Snap, Tool } from './options.ts';
export type { Spot };

/**
 * The picture of the level and the tools that work in it, in a page. It takes these keys: W, A, S, D, Q, E, the arrows, F, 1, 2, 3
 * and Esc. It calls `preventDefault` on an Esc that it has used.
 */
export class Viewport extends Workbench {
  /** To be laid exactly over the canvas, in a positioned parent. It lets the pointer through during play. */
  readonly element = document.createElement('div');
  readonly #canvas: HTMLCanvasElement;

  constructor(editor: Editor, canvas: HTMLCanvasElement) {
    super(editor, () => performance.now() / 1000);
    const { element } = this;
    const { app, live, mode } = editor;
    this.#canvas = canvas;
    Object.assign(element, { tabIndex: 0, role: 'application', ariaLabel: 'Viewport' });
    element.style.cssText = 'position: absolute; inset: 0; overflow: hidden; outline: none; touch-action: none';
    listenToPointer(this.pointer, element, app.disposed);
    listenToKeys(this, element, app.disposed);
    void keepBookmark(this.rig, live, app.disposed);
    app.onDispose(mode.subscribe((now) => this.#handOver(now)));
    app.onDispose(effect(() => this.#showPointing()));
  }

  spotAt(clientX: number, clientY: number): Spot {
    return spotAt(this.editor, pixelIn(this.element, { clientX, clientY }), stepsOf(this.snap.peek()).metres) ?? this.spotAhead();
  }

  #showPointing(): void {
    const pointing = this.pointer.pointing.value;
    const isHolding = pointing.drag ?? pointing.isSteering;
    this.element.style.cursor = isHolding ? 'grabbing' : pointing.grip ? 'grab' : this.errand.value ? 'crosshair' : '';
    drawHandles(pointing, this.element);
  }

  /** The game has the pointer and the keys for just as long as it plays. */
  #handOver(mode: Mode): void {
    this.element.style.pointerEvents = mode === 'playing' ? 'none' : '';
    if (mode === 'playing') this.#canvas.focus({ preventScroll: true });
    else if (this.#canvas.matches(':focus')) this.element.focus({ preventScroll: true });
    if (mode !== 'playing') document.exitPointerLock();
  }
}
