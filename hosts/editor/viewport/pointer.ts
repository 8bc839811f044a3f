import { type ReadonlySignal, signal } from '@preact/signals';
import { vec3d } from 'wgpu-matrix';
import type { Editor } from '../editor.ts';
import type { FreeCamera } from './camera/free-camera.ts';
import { dolly, focusAt, looking, orbiting, panning, type Steer } from './camera/steering.ts';
import type { Aim } from './errand.ts';
import type { Errands } from './errands.ts';
import { Drag } from './handles/drag.ts';
import { type Gizmo, gizmoOf } from './handles/gizmo.ts';
import { type Handle, handleAt, handlesOf } from './handles/handle-shapes.ts';
import type { Axes, Snap, Tool } from './options.ts';
import { type Pixel, pixelsBetween } from './picking/sight.ts';
import { stepsOf } from './tidy.ts';

export interface Modifiers {
  readonly shift?: boolean;
  readonly alt?: boolean;
  /** Ctrl, or Command. */
  readonly control?: boolean;
}

export type Button = 'left' | 'middle' | 'right';

/** What the pointer is over or is doing. */
export interface Pointing {
  readonly handles: readonly Handle[];
  /** The handle that is under it or is held. */
  readonly grip?: Handle;
  readonly aim?: Aim;
  readonly drag?: Drag;
  readonly isSteering?: boolean;
}

interface Settings {
  readonly tool: ReadonlySignal<Tool>;
  readonly axes: ReadonlySignal<Axes>;
  readonly snap: ReadonlySignal<Snap>;
}

/** From a button's going down to its coming up. It steers or drags only once it has gone too far to be a click. */
interface Press {
  readonly start: Pixel;
  readonly mayClick: boolean;
  readonly steer?: Steer;
  readonly drag?: Drag;
  hasTravelled: boolean;
}

const CLICK_PIXELS = 4;

/** Turns what a pointer does over the picture into clicks, drags of handles and moves of the camera. */
export class Pointer {
  readonly pointing = signal<Pointing>({ handles: [] });
  readonly #editor: Editor;
  readonly #camera: FreeCamera;
  readonly #errands: Errands;
  readonly #settings: Settings;
  #pixel: Pixel | undefined;
  #modifiers: Modifiers = {};
  #press: Press | undefined;
  /** Of the view that was last clicked in. Handles appear there, if they can. */
  #path = '';
  #hasMoved = false;

  constructor(editor: Editor, camera: FreeCamera, errands: Errands, settings: Settings) {
    this.#editor = editor;
    this.#camera = camera;
    this.#errands = errands;
    this.#settings = settings;
  }

  get isDragging(): boolean {
    return this.#press?.drag !== undefined;
  }

  press(pixel: Pixel, button: Button = 'left', modifiers: Modifiers = {}): void {
    this.cancel();
    this.move(pixel, modifiers);
    const gizmo = button === 'left' && !modifiers.alt ? this.#gizmo() : undefined;
    const handle = gizmo && handleAt(handlesOf(gizmo), pixel);
    const action = handle ? { drag: new Drag(this.#editor, gizmo, handle, pixel) } : { steer: this.#steerBy(pixel, button, modifiers) };
    this.#press = { ...action, start: pixel, mayClick: button === 'left' && !modifiers.alt, hasTravelled: false };
  }

  move(pixel: Pixel, modifiers: Modifiers = {}): void {
    const press = this.#press;
    const from = (press?.hasTravelled ? this.#pixel : press?.start) ?? pixel;
    [this.#pixel, this.#modifiers, this.#hasMoved] = [pixel, modifiers, true];
    if (!press) return;
    press.hasTravelled ||= pixelsBetween(press.start, pixel) > CLICK_PIXELS;
    if (!press.hasTravelled) return;
    press.drag?.moveTo(pixel, this.#steps());
    press.steer?.(pixel[0] - from[0], pixel[1] - from[1]);
  }

  /** A click on a handle is a click on whatever is behind it. */
  release(pixel: Pixel, modifiers: Modifiers = {}): void {
    this.move(pixel, modifiers);
    const press = this.#press;
    this.#press = undefined;
    if (press?.hasTravelled) press.drag?.finish();
    else if (press?.mayClick) this.#click(pixel);
  }

  /** For a key that goes down or up while the pointer is still. */
  modify(modifiers: Modifiers): void {
    if (this.#pixel) this.move(this.#pixel, modifiers);
  }

  /** Positive goes ahead. */
  roll(pixel: Pixel, pixels: number): void {
    if (!this.isDragging) dolly(this.#editor.world, this.#camera, pixel, pixels);
  }

  leave(): void {
    if (!this.#press) [this.#pixel, this.#hasMoved] = [undefined, true];
  }

  /** Says whether a button was down. */
  cancel(): boolean {
    const press = this.#press;
    [this.#press, this.#hasMoved] = [undefined, true];
    press?.drag?.cancel();
    return press !== undefined;
  }

  /** Call it each frame, once the views are planned. */
  refresh(hasPictureChanged: boolean): void {
    if (!hasPictureChanged && !this.#hasMoved) return;
    this.#hasMoved = false;
    const { drag, steer, hasTravelled } = this.#press ?? {};
    const gizmo = drag?.gizmo ?? this.#gizmo();
    const handles = gizmo ? handlesOf(gizmo) : [];
    const isSteering = steer && hasTravelled;
    const pixel = isSteering || this.#editor.mode.peek() !== 'editing' ? undefined : this.#pixel;
    const grip = drag?.handle ?? (pixel && handleAt(handles, pixel));
    const aim = pixel && !grip ? this.#aim(pixel) : undefined;
    this.pointing.value = { handles, grip, aim, drag, isSteering };
  }

  #click(pixel: Pixel): void {
    const { click, sight } = this.#aim(pixel);
    this.#path = sight?.path ?? this.#path;
    click?.();
  }

  #aim(pixel: Pixel): Aim {
    return this.#errands.current.peek().aim(pixel, this.#steps(), this.#modifiers.shift ?? false);
  }

  #steerBy(pixel: Pixel, button: Button, { alt, shift }: Modifiers): Steer {
    const [{ world }, camera] = [this.#editor, this.#camera];
    if (button === 'middle' || (button === 'left' && shift)) return panning(world, camera, pixel);
    if (!alt) return looking(camera);
    const gizmo = this.#gizmo();
    const centre = gizmo && vec3d.divScalar(gizmo.sight.eye.localPoint(gizmo.pivot), camera.viewpoint.size);
    return orbiting(camera, centre ?? focusAt(world, camera, pixel));
  }

  #gizmo(): Gizmo | undefined {
    const isFree = this.#editor.mode.peek() === 'editing' && !this.#errands.current.peek().kind;
    return isFree ? gizmoOf(this.#editor, this.#settings.tool.peek(), this.#settings.axes.peek(), this.#path) : undefined;
  }

  #steps(): Snap {
    return stepsOf(this.#settings.snap.peek(), this.#modifiers.control);
  }
}
