import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { PortalSystems } from '../../../components/portal.ts';
import { TransformSystems } from '../../../components/transform.ts';
import { PostUpdate, Update } from '../../../engine/app/frame.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { interpolateTransforms } from '../../../systems/transform/interpolate-transforms.ts';
import { propagateTransforms } from '../../../systems/transform/propagate-transforms.ts';
import type { EntryId } from '../document/entry.ts';
import type { Editor } from '../editor.ts';
import { CameraRig } from './camera/camera-rig.ts';
import { Flight } from './camera/flight.ts';
import { viewOfEntities, viewOfRoom } from './camera/framing.ts';
import { circumstancesOf, hasSceneChanged, Stamp } from './changes.ts';
import type { Errand } from './errand.ts';
import { Errands } from './errands.ts';
import { muteInputUnlessPlaying } from './mute-input.ts';
import type { Axes, Overlays, Snap, Tool } from './options.ts';
import { type Marker, markersOf } from './overlays/markers.ts';
import { Picture } from './picture.ts';
import { type Spot, spotAhead } from './placing/spot.ts';
import { standPlayerAt } from './play-from-here.ts';
import { Pointer } from './pointer.ts';
import { stepsOf } from './tidy.ts';

const HOLDING = 'Ctrl reverses snapping. Esc cancels.';

/** All of the viewport that needs no page: the free camera, the tools and the overlays. Tests drive its `pointer` and `flight`. */
export class Workbench {
  readonly tool = signal<Tool>('move');
  readonly snap = signal<Snap>({ isOn: true, metres: 0.25, degrees: 15, scale: 0.25 });
  readonly axes = signal<Axes>('world');
  readonly overlays = signal<Overlays>({ apertures: true, colliders: false, markers: true });
  /** What the pointer would do now, for the status line. */
  readonly hint: ReadonlySignal<string> = computed(() => this.#hint());
  /** What the next click is wanted for, if not to select. */
  readonly errand: ReadonlySignal<Errand['kind']> = computed(() => this.#errands.current.value.kind);
  /** The room that the free camera is in. Nothing for the default room. */
  readonly room: ReadonlySignal<EntryId | undefined>;
  readonly editor: Editor;
  readonly rig: CameraRig;
  readonly flight: Flight;
  readonly pointer: Pointer;
  readonly picture: Picture;
  readonly #errands: Errands;
  readonly #markers = signal<readonly Marker[]>([]);
  readonly #stamps = { scene: new Stamp(), view: new Stamp() };
  /** Waits for a frame in which transforms are current. */
  #wish: (() => void) | undefined;

  /** `now` gives real time in seconds, since the game's stands still. */
  constructor(editor: Editor, now: () => number) {
    const { app } = editor;
    this.editor = editor;
    this.rig = new CameraRig(editor);
    this.room = this.rig.room;
    this.flight = new Flight(this.rig.camera);
    this.#errands = new Errands(editor, this.overlays, this.#markers);
    this.pointer = new Pointer(editor, this.rig.camera, this.#errands, this);
    this.picture = new Picture(editor, { overlays: this.overlays, markers: this.#markers, pointing: this.pointer.pointing, now });

    let last = now();
    const flyFreeCamera = (): void => {
      const before = last;
      last = now();
      this.flight.advance(last - before);
    };
    const placeFreeCamera = (world: World): void => this.#placeCamera(world);
    const refreshTools = (world: World): void => this.#refresh(world);
    app.addSystems(Update, flyFreeCamera);
    app.addSystems(PostUpdate, placeFreeCamera, { after: TransformSystems.Propagate, before: PortalSystems.ScheduleViews });
    app.addSystems(PostUpdate, refreshTools, { after: PortalSystems.ScheduleViews });
    muteInputUnlessPlaying(editor);
    app.onDispose(editor.mode.subscribe(() => this.#changeMode()));
  }

  /** It waits for edits to land, so it may be called straight after the one that made the selection. So may `enterRoom`. */
  async frameSelection(): Promise<void> {
    const { world, live, selection } = this.editor;
    const ids = selection.peek();
    await live.settled();
    this.#wish = (): void => {
      const { viewpoint } = this.rig.camera;
      this.rig.goTo(
        viewOfEntities(
          world,
          ids.flatMap((id) => live.entityOf(id) ?? []),
          viewpoint,
        ) ?? viewpoint,
      );
    };
  }

  async enterRoom(id: EntryId | undefined): Promise<void> {
    const { world, live } = this.editor;
    await live.settled();
    this.#wish = (): void => {
      const room = id === undefined ? null : live.entityOf(id);
      if (room !== undefined) this.rig.goTo(viewOfRoom(world, room));
    };
  }

  /** The next click on a surface puts this aperture there or, with none given, a new one. */
  startPlacing(aperture?: EntryId): void {
    if (this.editor.mode.peek() === 'editing') this.#errands.place(aperture);
    else this.editor.tell('Stop playing to place an aperture.');
  }

  /** Links this aperture, or else the selected one, or else the next that is picked, to the one that is picked after it. */
  startLinking(from?: EntryId): Promise<void> {
    return this.#errands.link(from);
  }

  /** Resolves with the next accepted entry that is clicked here or selected anywhere, and leaves the selection as it was. */
  pickEntry(hint: string, accepts: (id: EntryId) => boolean): Promise<EntryId | undefined> {
    return this.#errands.pick('picking', hint, accepts);
  }

  /** Gives up a drag or else an errand, and says whether there was one. */
  cancel(): boolean {
    return this.pointer.cancel() || this.#errands.end();
  }

  spotAhead(): Spot {
    return spotAhead(this.editor, this.rig.camera.viewpoint, stepsOf(this.snap.peek()).metres);
  }

  playFromHere(): Promise<void> {
    return this.editor.play(() => {
      this.rig.hide();
      standPlayerAt(this.editor.world, this.rig.camera.viewpoint);
    });
  }

  #changeMode(): void {
    this.pointer.cancel();
    this.#errands.end();
    this.flight.releaseAll();
    if (this.editor.mode.peek() === 'playing') this.rig.hide();
  }

  #placeCamera(world: World): void {
    if (this.editor.mode.peek() === 'playing') return;
    this.#wish?.();
    this.#wish = undefined;
    if (!this.rig.show()) return;
    world.run(propagateTransforms);
    world.run(interpolateTransforms);
  }

  #refresh(world: World): void {
    const { live, selection, mode } = this.editor;
    const overlays = this.overlays.peek();
    const isEdited = this.#stamps.scene.differs(
      live.landings.peek(),
      live.previews.writes,
      overlays,
      mode.peek(),
      ...circumstancesOf(world),
    );
    const hasChanged = (mode.peek() !== 'playing' && hasSceneChanged(world)) || isEdited;
    if (isEdited) this.rig.matchGameCamera();
    if (hasChanged || mode.peek() === 'playing') this.picture.noteMovement();
    if (hasChanged && !this.pointer.isDragging)
      this.#markers.value = overlays.markers && mode.peek() !== 'playing' ? markersOf(this.editor) : [];
    const tools = [this.tool, this.axes, this.snap, selection, this.#errands.current].map((setting) => setting.peek());
    const hasMoved = this.#stamps.view.differs(this.rig.camera.viewpoint, ...tools);
    this.pointer.refresh(hasChanged || hasMoved);
    if (hasChanged || hasMoved) this.picture.redraw();
  }

  #hint(): string {
    const { drag, grip, aim } = this.pointer.pointing.value;
    const errand = this.#errands.current.value;
    if (grip) return `${drag?.words || `Drag to ${this.tool.value}.`} ${HOLDING}`;
    return aim?.hint ?? errand.hint;
  }
}
