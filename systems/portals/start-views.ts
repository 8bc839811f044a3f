import { Camera, Screen } from '../../components/camera.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { query } from '../../engine/ecs/query.ts';
import type { World } from '../../engine/ecs/world.ts';
import { openPlane } from '../../engine/math/plane.ts';
import { Eyes } from './locate-eye.ts';
import { Plan } from './plan.ts';
import type { Lens, PlannedView } from './planned-view.ts';

const Cameras = query(Camera);

/** Begins the frame's plan with each active camera's own view. */
export function startViews(world: World): void {
  const plan = world.resource(Plan);
  const { active, order } = world.columns(Camera);
  plan.restart();
  for (const camera of world.query(Cameras).entities) {
    if (plan.soleCamera ? camera !== plan.soleCamera : !active[camera]) continue;
    const view = plan.draft();
    const { width, height } = focus(world, camera, view.ownLens).viewport;
    if (width === 0 || height === 0) continue;
    lookFrom(world, camera, view);
    view.earlier = viewOf(camera, plan.earlierRoots);
    plan.roots.push(view);
    plan.keep();
  }
  if (plan.roots.length > 1) sortCameras(plan.roots, order);
}

function viewOf(camera: Entity, roots: readonly PlannedView[]): PlannedView | undefined {
  for (const root of roots) if (root.camera === camera) return root;
  return undefined;
}

function sortCameras(roots: PlannedView[], order: Float64Array): void {
  roots.sort((a, b) => order[a.camera] - order[b.camera] || a.camera - b.camera);
}

function focus(world: World, camera: Entity, lens: Lens): Lens {
  const { width, height } = world.resource(Screen);
  const { viewport, fovY, near } = world.columns(Camera);
  const left = viewport[camera * 4];
  const top = viewport[camera * 4 + 1];
  const right = Math.min(left + viewport[camera * 4 + 2], 1);
  const bottom = Math.min(top + viewport[camera * 4 + 3], 1);
  // Edges are rounded, not sizes, so that neighbouring viewports meet exactly.
  lens.viewport.setEdges(Math.round(left * width), Math.round(top * height), Math.round(right * width), Math.round(bottom * height));
  lens.centreX = lens.viewport.x + lens.viewport.width / 2;
  lens.centreY = lens.viewport.y + lens.viewport.height / 2;
  lens.focalLength = lens.viewport.height / 2 / Math.tan(fovY[camera] / 2);
  lens.near = near[camera];
  return lens;
}

function lookFrom(world: World, camera: Entity, view: PlannedView): void {
  const screen = world.resource(Screen);
  const { x, y, width, height } = view.ownLens.viewport;
  view.camera = camera;
  view.room = world.resource(Eyes).locate(camera, view.eye) || null;
  view.lens = view.ownLens;
  view.aperture = view.exit = view.parent = null;
  view.depth = view.distance = view.fade = 0;
  view.share = (width * height) / (screen.width * screen.height);
  view.scissor.setEdges(x, y, x + width, y + height);
  view.outline
    .clear()
    .add(x, y)
    .add(x + width, y)
    .add(x + width, y + height)
    .add(x, y + height)
    .copy(view.window);
  openPlane(view.exitPlane);
}
