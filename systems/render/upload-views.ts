import { mat4d } from 'wgpu-matrix';
import { Camera } from '../../components/camera.ts';
import { Room } from '../../components/room.ts';
import { Time } from '../../engine/app/time.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { writeLinear } from '../../engine/math/color.ts';
import { ORIGIN } from '../../engine/math/matrix.ts';
import { OFFSET } from '../../engine/math/plane.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { Plan } from '../portals/plan.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { Gpu, VIEW_WORDS } from './gpu.ts';
import { EVERY_ROOM } from './meshes/batches.ts';
import { LightRanges } from './upload-lights.ts';
import { chooseClipping, OVERLAP, writeDepthRow } from './view-depth.ts';
import { Draws } from './view-draws.ts';

/** Where each member of view.wgsl's `View` starts, in words. */
const VIEW = {
  eyeFromRoom: 0,
  eyeHigh: 12,
  fade: 15,
  eyeLow: 16,
  skyDistance: 19,
  depthRow: 20,
  clipPlane: 24,
  stretch: 28,
  outerStretch: 36,
  ambient: 44,
  focalLength: 47,
  background: 48,
  exposure: 51,
  lensScale: 52,
  centre: 54,
  roomLights: 56,
  sharedLights: 58,
  isToneMapped: 60,
  time: 61,
} as const;

/** Likewise within a `Stretch`. */
const STRETCH = { start: 0, fogColor: 4, fogDensity: 7 } as const;

/** A camera's own stretch starts at a plane through the eye. */
const AT_THE_EYE = [0, 0, -1, 0];

/** A room's settings as the shaders take them. */
class Atmosphere {
  readonly background = new Float32Array(3);
  readonly ambient = new Float32Array(3);
  readonly fogColor = new Float32Array(3);
  readonly fog: typeof Room.defaults.fog;

  constructor({ background, ambient, fog }: typeof Room.defaults) {
    writeLinear(background, 1, this.background, 0);
    writeLinear(ambient, 1, this.ambient, 0);
    writeLinear(fog.color, 1, this.fogColor, 0);
    this.fog = fog;
  }
}

const EditedRooms = query(changed(Room));

/** Decides how each view is projected and clipped, and writes its uniforms. Refused views get theirs too, for their background. */
export function uploadViews(world: World): void {
  const plan = world.resource(Plan);
  const { views } = world.resource(Gpu);
  const writer = world.resource(Writer);
  for (const room of world.query(EditedRooms)) writer.atmospheres.delete(room);
  for (const room of world.removed(Room)) writer.atmospheres.delete(room);
  views.reserve(plan.count * VIEW_WORDS);
  for (let index = 0; index < plan.count; index++) writer.write(plan.viewAt(index), index * VIEW_WORDS);
  views.upload(0, plan.count * VIEW_WORDS);
}

class ViewWriter {
  readonly atmospheres = new Map<Entity, Atmosphere>();
  readonly #world: World;
  readonly #inverse = new Similarity();
  readonly #matrix = mat4d.identity();
  readonly #axes = this.#matrix.subarray(0, ORIGIN);

  constructor(world: World) {
    this.#world = world;
  }

  write(view: PlannedView, at: number): void {
    const gpu = this.#world.resource(Gpu);
    const { floats, words } = gpu.views;
    const draws = this.#world.resource(Draws).of(view);
    draws.clipping = chooseClipping(gpu, view);
    draws.isVeiled = view.fade > 0 || (view.parent !== null && this.#atmosphereOf(view.parent).fog.density > 0);
    writeDepthRow(view, draws.clipping, draws.depthRow);
    floats.set(draws.depthRow, at + VIEW.depthRow);
    floats.set(view.exitPlane, at + VIEW.clipPlane);
    floats[at + VIEW.clipPlane + OFFSET] += OVERLAP;
    floats[at + VIEW.time] = this.#world.resource(Time).elapsed;
    this.#writeEye(view, floats, at);
    this.#writeLens(view, floats, at);
    this.#writeRoom(view, floats, at);
    this.#writeLights(view.room ?? NO_ENTITY, words, at + VIEW.roomLights);
    this.#writeLights(EVERY_ROOM, words, at + VIEW.sharedLights);
  }

  /** The position goes in two halves, so that a walk far from the origin does not judder. */
  #writeEye({ eye }: PlannedView, out: Float32Array, at: number): void {
    eye.inverse(this.#inverse).matrix(this.#matrix);
    out.set(this.#axes, at + VIEW.eyeFromRoom);
    out.set(eye.position, at + VIEW.eyeHigh);
    for (let lane = 0; lane < 3; lane++) out[at + VIEW.eyeLow + lane] = eye.position[lane] - out[at + VIEW.eyeHigh + lane];
  }

  #writeLens({ lens, camera }: PlannedView, out: Float32Array, at: number): void {
    const { exposure, toneMapping } = this.#world.columns(Camera);
    out[at + VIEW.lensScale] = (2 * lens.focalLength) / lens.viewport.width;
    out[at + VIEW.lensScale + 1] = (2 * lens.focalLength) / lens.viewport.height;
    out[at + VIEW.centre] = lens.centreX;
    out[at + VIEW.centre + 1] = lens.centreY;
    out[at + VIEW.focalLength] = lens.focalLength;
    out[at + VIEW.exposure] = exposure[camera];
    out[at + VIEW.isToneMapped] = Number(toneMapping[camera] !== 'none');
  }

  #writeRoom(view: PlannedView, out: Float32Array, at: number): void {
    const { background, ambient, fog } = this.#atmosphereOf(view);
    out.set(background, at + VIEW.background);
    out.set(ambient, at + VIEW.ambient);
    out[at + VIEW.skyDistance] = fog.skyDistance / view.eye.scale;
    out[at + VIEW.fade] = view.fade;
    this.#writeStretch(view, out, at + VIEW.stretch);
    this.#writeStretch(view.parent ?? view, out, at + VIEW.outerStretch);
  }

  #writeStretch(view: PlannedView, out: Float32Array, at: number): void {
    const { fogColor, fog } = this.#atmosphereOf(view);
    out.set(view.parent ? view.exitPlane : AT_THE_EYE, at + STRETCH.start);
    out.set(fogColor, at + STRETCH.fogColor);
    out[at + STRETCH.fogDensity] = fog.density * view.eye.scale;
  }

  #writeLights(room: Entity, out: Uint32Array, at: number): void {
    const range = this.#world.resource(LightRanges).get(room);
    out[at] = range?.start ?? 0;
    out[at + 1] = range?.end ?? 0;
  }

  #atmosphereOf(view: PlannedView): Atmosphere {
    const room = view.room ?? NO_ENTITY;
    let atmosphere = this.atmospheres.get(room);
    if (!atmosphere) {
      atmosphere = new Atmosphere(this.#world.has(room, Room) ? this.#world.get(room, Room) : Room.defaults);
      this.atmospheres.set(room, atmosphere);
    }
    return atmosphere;
  }
}

const Writer = resource('ViewWriter', (world) => new ViewWriter(world));
