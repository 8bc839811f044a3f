import type { ReadonlySignal } from '@preact/signals';
import { Camera } from '../../../components/camera.ts';
import { Render } from '../../../engine/app/frame.ts';
import { NO_ENTITY } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Plan } from '../../../systems/portals/plan.ts';
import { UsesDevice } from '../../../systems/render/device-keeper.ts';
import { Drawing, DrawTransparent, RenderSystems } from '../../../systems/render/drawing.ts';
import { onEachDevice } from '../../../systems/render/features.ts';
import type { Editor } from '../editor.ts';
import { Stamp } from './changes.ts';
import type { Overlays } from './options.ts';
import type { Marker } from './overlays/markers.ts';
import { OverlayArtist } from './overlays/overlay-artist.ts';
import type { Sketch } from './overlays/sketch.ts';
import { compileStrokes, Strokes } from './overlays/stroke-painter.ts';
import { pixelRatioOf } from './picking/sight.ts';
import type { Pointing } from './pointer.ts';

interface Sources {
  readonly overlays: ReadonlySignal<Overlays>;
  readonly markers: ReadonlySignal<readonly Marker[]>;
  readonly pointing: ReadonlySignal<Pointing>;
  /** Real seconds. */
  now(): number;
}

/**
 * A game may change its picture in ways that the editor cannot know of, so even a still one is drawn again: after this many seconds or,
 * on a slow GPU, after this many times as long as a frame takes.
 */
const IDLE = { seconds: 2, frames: 50 };

/** Lays the overlays on the game's picture, and has the renderer rest while that would come out the same. */
export class Picture {
  /** Resolves when the overlays can be drawn. */
  readonly ready: Promise<void>;
  readonly #editor: Editor;
  readonly #sources: Sources;
  readonly #artist: OverlayArtist;
  readonly #stamps = { aim: new Stamp(), colliders: new Stamp() };
  #isStale = true;
  #dueAt = Infinity;
  #framesDrawn = 0;
  #watchers = 0;

  constructor(editor: Editor, sources: Sources) {
    const { app } = editor;
    this.#editor = editor;
    this.#sources = sources;
    this.#artist = new OverlayArtist(editor.world);
    const canStroke = (world: World): boolean => world.hasResource(Strokes);
    const uploadOverlays = (world: World): void => {
      const exposure = world.columns(Camera).exposure[world.resource(Plan).roots[0]?.camera ?? NO_ENTITY];
      world.resource(Strokes).upload(this.sketch(), { pixelRatio: pixelRatioOf(world), exposure });
    };
    const restRenderer = (world: World): void => void this.#rest(world.resource(Drawing).device);
    const drawOverlays = (world: World): void => world.resource(Strokes).draw(world.resource(Drawing));
    app.configureSets(Render, UsesDevice, { runIf: () => this.#isDue() });
    app.addSystems(Render, uploadOverlays, { inSet: RenderSystems.Prepare, runIf: canStroke });
    app.addSystems(Render, restRenderer, {
      after: RenderSystems.Draw,
      inSet: UsesDevice,
      runIf: [canStroke, () => editor.mode.peek() === 'editing'],
    });
    app.addSystems(DrawTransparent, drawOverlays, { runIf: canStroke });
    const compiling = onEachDevice(app, (world) => compileStrokes(world).then(() => this.redraw()));
    this.ready = compiling.catch((error: unknown) => (app.disposed.aborted ? undefined : editor.report(error)));
  }

  /** Has the next frame drawn, even if nothing seems to have changed. */
  redraw(): void {
    this.#isStale = true;
  }

  /** Has every frame drawn until the result is called, for whatever measures frames. */
  keepDrawing(): () => void {
    this.#watchers++;
    return () => void this.#watchers--;
  }

  /** Something in the level may be elsewhere than it was. */
  noteMovement(): void {
    this.#artist.colliders.forgetPlaces();
  }

  /** In play there are only the colliders, if they have been asked for. */
  sketch(): Sketch {
    const { live, selection, mode } = this.#editor;
    const [overlays, markers, { aim }] = [this.#sources.overlays.peek(), this.#sources.markers.peek(), this.#sources.pointing.peek()];
    if (this.#stamps.colliders.differs(live.landings.peek(), mode.peek())) this.#artist.colliders.forgetShapes();
    if (mode.peek() === 'playing')
      return this.#artist.sketch({ overlays: { ...overlays, apertures: false, markers: false }, markers: [], selected: [] });
    const selected = selection.peek().flatMap((id) => live.entityOf(id) ?? []);
    return this.#artist.sketch({ overlays, markers, selected, hovered: aim?.entity, ghost: aim?.ghost });
  }

  #isDue(): boolean {
    const { entity, ghost } = this.#sources.pointing.peek().aim ?? {};
    const hasAimMoved = this.#stamps.aim.differs(entity, ghost?.room, ...(ghost?.pose.matrix() ?? []));
    const mayRest = this.#watchers === 0 && this.#editor.mode.peek() === 'editing';
    const isDue = !mayRest || hasAimMoved || this.#isStale || this.#sources.now() >= this.#dueAt;
    if (isDue) [this.#isStale, this.#dueAt] = [false, Infinity];
    return isDue;
  }

  async #rest({ queue }: GPUDevice): Promise<void> {
    const { now } = this.#sources;
    const [began, frame] = [now(), ++this.#framesDrawn];
    // It fails only with the device, whose successor is drawn on at once.
    await queue.onSubmittedWorkDone().catch(() => {});
    if (frame === this.#framesDrawn) this.#dueAt = now() + Math.max(IDLE.seconds, IDLE.frames * (now() - began));
  }
}
