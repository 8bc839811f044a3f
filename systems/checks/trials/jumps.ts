// How much a crossing shows, in motion and in pixels.
import { vec3d } from 'wgpu-matrix';
import { Camera } from '../../../components/camera.ts';
import { FirstPerson } from '../../../components/first-person.ts';
import { Traveler } from '../../../components/portal.ts';
import { InRoom } from '../../../components/room.ts';
import { Transform } from '../../../components/transform.ts';
import type { App } from '../../../engine/app/app.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import { untilLoaded } from '../../assets/until-loaded.ts';
import { poseFacing } from './footholds.ts';
import type { Build, Door, Launch } from './launch.ts';
import { heightOverDoor, type Run } from './run.ts';

/** Metres either side of the plane from which the two pictures are taken. */
const HAIR = 2e-4;
/** Of 255. A pixel that changes by more than this has jumped. */
const NOTICEABLE = 16;

/** Where the App's renderer draws, such as an `ImageSurface`. */
export interface Readable {
  read(): Promise<{ readonly data: Uint8Array }>;
}

/**
 * The most by which one step's motion differs from the last one's at the door, beyond what it does on the rest of the way, as on a stair.
 * It is in the runner's own metres. One that must right itself, or falls, is judged only by the step in which it crosses.
 */
export function jumpInMotion(door: Door, { pose, manner }: Launch, { trail, crossing, staysUpright }: Run, build: Build): number {
  const isLevel = staysUpright && (manner === 'walk' || manner === 'roll');
  let [atDoor, elsewhere] = [0, 0];
  for (let i = 2; i < trail.length; i++) {
    const jump = vec3d.distance(trail[i], vec3d.lerp(trail[i - 2], trail[i - 1], 2)) / pose.scale;
    const isAtDoor = isLevel ? Math.abs(heightOverDoor(door, trail[i])) <= build.radius * pose.scale : i === crossing;
    if (isAtDoor) atDoor = Math.max(atDoor, jump);
    else if (isLevel || i < crossing) elsewhere = Math.max(elsewhere, jump);
  }
  return Math.max(atDoor - elsewhere, 0);
}

/** The largest share of the picture that changes as an eye goes through with time stopped, looking ahead and, if it leads back, behind. */
export async function jumpInPixels(app: App, surface: Readable, lens: Lens, door: Door, launch: Launch, run: Run): Promise<number> {
  const { entry, exit, normal, through } = door;
  const { scale } = launch.pose;
  const spot = eyeSpot(door, launch, run);
  const up = entry.simulated.pose.direction([0, 1, 0]);
  let most = 0;
  for (const gaze of exit.passage?.exit === entry ? [vec3d.negate(normal), normal] : [vec3d.negate(normal)]) {
    const eyeAt = (height: number): Similarity => poseFacing(vec3d.addScaled(spot, normal, height * scale), gaze, up, scale);
    const before = await picture(app, surface, lens, door.room, eyeAt(HAIR));
    const after = await picture(app, surface, lens, exit.simulated.room || null, through.times(eyeAt(-HAIR)));
    most = Math.max(most, shareChanged(before, after));
  }
  return most;
}

export type Lens = typeof Camera.defaults;

/** Where on the plane the runner crossed, raised to a walker's eye if that is in the opening too. */
function eyeSpot({ entry }: Door, launch: Launch, { trail, crossing }: Run): Float64Array {
  const { pose } = entry.simulated;
  const rise = launch.manner === 'walk' ? FirstPerson.defaults.eyeHeight / 2 : 0;
  const [eye, pivot] = [rise, 0].map((by) => pose.localPoint(vec3d.add(trail[crossing], launch.pose.vector([0, by, 0]))));
  const [x, y] = entry.contains(eye[0], eye[1]) ? eye : pivot;
  return pose.point([x, y, 0]);
}

async function picture(app: App, surface: Readable, lens: Lens, room: Entity | null, pose: Similarity): Promise<Uint8Array> {
  const { position, rotation, scale } = pose;
  const camera = Camera({ ...lens, active: true, viewport: [0, 0, 1, 1] });
  const eye = app.world.spawn(room ? InRoom(room) : [], Transform({ position, rotation }), Traveler({ scale }), camera);
  try {
    await untilLoaded(app);
    return (await surface.read()).data;
  } finally {
    app.world.despawn(eye);
  }
}

function shareChanged(before: Uint8Array, after: Uint8Array): number {
  let changed = 0;
  for (let at = 0; at < before.length; at += 4) {
    if ([at, at + 1, at + 2].some((channel) => Math.abs(before[channel] - after[channel]) > NOTICEABLE)) changed++;
  }
  return changed / (before.length / 4);
}
