import { mat4d, quatd } from 'wgpu-matrix';
import { Camera, Screen } from '../../components/camera.ts';
import { Room, Sky } from '../../components/room.ts';
import { type Entity, NO_ENTITY } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { deviceResource } from '../../engine/gpu/device-resource.ts';
import { writeLinear } from '../../engine/math/color.ts';
import { ORIGIN } from '../../engine/math/matrix.ts';
import { OFFSET } from '../../engine/math/plane.ts';
import { Plan } from '../portals/plan.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { Gpu } from './gpu.ts';
import { LightGrids } from './lights/upload-lights.ts';
import { fillsScreen } from './screen-image.ts';
import { Skies } from './sky/skies.ts';
import { chooseClipping, OVERLAP, writeDepthRow } from './view-depth.ts';
import { Draws, type ViewDraws } from './view-draws.ts';
import { VIEW, ViewUniforms } from './view-uniforms.ts';

/** Where each member of view.wgsl's `Stretch` starts, in words. */
const STRETCH = { start: 0, fogColor: 4, fogDensity: 7 } as const;

/** A camera's own stretch starts at a plane through the eye. */
const AT_THE_EYE = [0, 0, -1, 0];

/** A room's settings as the shaders take them. */
class Atmosphere {
  readonly background = new Float32Array(3);
  readonly ambient = new Float32Array(3);
  readonly fogColor = new Float32Array(3);
  readonly fog: typeof Room.defaults.fog;
  readonly skyFromRoom: Float64Array;
  readonly skyShown: number;
  readonly skyLight: number;

  constructor({ background, ambient, fog }: typeof Room.defaults, sky: typeof Sky.defaults | undefined) {
    writeLinear(background, 1, this.background, 0);
    writeLinear(ambient, 1, this.ambient, 0);
    writeLinear(fog.color, 1, this.fogColor, 0);
    this.fog = fog;
    this.skyFromRoom = mat4d.fromQuat(quatd.conjugate([...(sky ?? Sky.defaults).rotation])).subarray(0, ORIGIN);
    this.skyShown = sky?.visible ? sky.intensity : -1;
    this.skyLight = sky ? sky.intensity * sky.lighting : 0;
  }
}

const EditedRooms = query(changed(Room, Sky));

/** Decides how each view is projected and clipped, and writes its uniforms. Refused views get theirs too, for their background. */
export function writeViews(world: World): void {
  const plan = world.resource(Plan);
  const writer = world.resource(Writer);
  for (const room of world.query(EditedRooms).entities) writer.atmospheres.delete(room);
  for (const room of world.removed(Room)) writer.atmospheres.delete(room);
  for (const room of world.removed(Sky)) writer.atmospheres.delete(room);
  world.resource(ViewUniforms).count = 0;
  for (let index = 0; index < plan.count; index++) writer.write(plan.viewAt(index));
}

class ViewWriter {
  readonly atmospheres = new Map<Entity, Atmosphere>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  write(view: PlannedView): void {
    const gpu = this.#world.resource(Gpu);
    const at = this.#world.resource(ViewUniforms).add(view.eye);
    const { floats } = gpu.views;
    const draws = this.#world.resource(Draws).of(view);
    draws.clipping = chooseClipping(gpu, view);
    draws.isVeiled = view.fade > 0 || (view.parent !== null && this.#atmosphereOf(view.parent).fog.density > 0);
    writeDepthRow(view, draws.clipping, draws.depthRow);
    floats.set(draws.depthRow, at + VIEW.depthRow);
    floats.set(view.exitPlane, at + VIEW.clipPlane);
    floats[at + VIEW.clipPlane + OFFSET] += OVERLAP;
    this.#writeLens(view, floats, at);
    this.#writeRoom(view, floats, at);
    this.#writeLightGrid(view, draws, at);
    if (view.parent) return;
    this.#writeFilm(view, floats, at);
    draws.clearColor = this.#clearColorOf(view);
  }

  /** A clear reaches past the viewport, where the glow must find only black. */
  #clearColorOf(view: PlannedView): Float32Array | undefined {
    const { background, skyShown, fog } = this.#atmosphereOf(view);
    return fillsScreen(view, this.#world.resource(Screen)) && skyShown < 0 && fog.density === 0 ? background : undefined;
  }

  #writeLens({ lens, camera }: PlannedView, out: Float32Array, at: number): void {
    const { x, y, width, height } = lens.viewport;
    out[at + VIEW.lensScale] = (2 * lens.focalLength) / width;
    out[at + VIEW.lensScale + 1] = (2 * lens.focalLength) / height;
    out[at + VIEW.centre] = lens.centreX;
    out[at + VIEW.centre + 1] = lens.centreY;
    out[at + VIEW.focalLength] = lens.focalLength;
    out[at + VIEW.viewport] = x;
    out[at + VIEW.viewport + 1] = y;
    out[at + VIEW.viewport + 2] = width;
    out[at + VIEW.viewport + 3] = height;
    out[at + VIEW.occlusion] = this.#world.columns(Camera).ambientOcclusion[camera];
  }

  /** What only the filters go by, which run once for each camera. */
  #writeFilm({ camera }: PlannedView, out: Float32Array, at: number): void {
    const { exposure, toneMapping, bloom, occlusionRadius } = this.#world.columns(Camera);
    out[at + VIEW.exposure] = exposure[camera];
    out[at + VIEW.isToneMapped] = Number(toneMapping[camera] !== 'none');
    out[at + VIEW.bloom] = bloom[camera];
    out[at + VIEW.occlusionRadius] = occlusionRadius[camera];
  }

  #writeRoom(view: PlannedView, out: Float32Array, at: number): void {
    const { background, ambient, fog, skyFromRoom, skyShown, skyLight } = this.#atmosphereOf(view);
    out.set(background, at + VIEW.background);
    out.set(ambient, at + VIEW.ambient);
    out.set(skyFromRoom, at + VIEW.skyFromRoom);
    out[at + VIEW.skyShown] = skyShown;
    out[at + VIEW.skyLight] = skyLight;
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

  #writeLightGrid({ room, eye }: PlannedView, draws: ViewDraws, at: number): void {
    const grid = this.#world.resource(LightGrids).get(room ?? NO_ENTITY);
    draws.hasObstacles = grid?.hasObstacles ?? false;
    if (!grid) return;
    const { floats, words } = this.#world.resource(Gpu).views;
    words[at + VIEW.gridStart] = grid.start;
    words[at + VIEW.bulbs] = grid.bulbs;
    words[at + VIEW.beamCount] = grid.beams.length;
    words[at + VIEW.walls] = grid.firstWall;
    words[at + VIEW.walls + 1] = grid.firstWall + grid.walls.length;
    for (let lane = 0; lane < 3; lane++) {
      floats[at + VIEW.gridOrigin + lane] = grid.origin[lane] - eye.position[lane];
      floats[at + VIEW.cellsPerMetre + lane] = 1 / grid.cellSize[lane];
      floats[at + VIEW.gridSize + lane] = grid.size[lane];
    }
  }

  #atmosphereOf(view: PlannedView): Atmosphere {
    const room = view.room ?? NO_ENTITY;
    let atmosphere = this.atmospheres.get(room);
    if (!atmosphere) {
      const sky = this.#world.resource(Skies).has(room) ? this.#world.get(room, Sky) : undefined;
      atmosphere = new Atmosphere(this.#world.has(room, Room) ? this.#world.get(room, Room) : Room.defaults, sky);
      this.atmospheres.set(room, atmosphere);
    }
    return atmosphere;
  }
}

const Writer = deviceResource('ViewWriter', (world) => new ViewWriter(world));
