import { vec3d } from 'wgpu-matrix';
import { Screen } from '../../components/camera.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { OFFSET, type Plane, planeOf } from '../../engine/math/plane.ts';
import { Polygon } from '../../engine/math/polygon.ts';
import { Similarity } from '../../engine/math/similarity.ts';
import { length3, vector3 } from '../../engine/math/vector.ts';
import { COINCIDENT, type Opening, through } from './opening.ts';
import { Plan } from './plan.ts';
import type { PlannedView } from './planned-view.ts';
import { OutlineTracer } from './trace-outline.ts';
import { fitScissor, narrowWindow, simplifyWindow } from './window.ts';

/** An eye in the plane would see the aperture edge on, yet half of all directions go through it. So it is held this far off. */
const LEAST_HEIGHT = 1e-7;

/** In square pixels. Less than this is two edges that touch. */
const LEAST_AREA = 1e-6;

/** Makes a child view for each selected aperture that covers any of the current view: frame, exit plane, outline and scissor. */
export function transformCamera(world: World): void {
  const plan = world.resource(Plan);
  const projector = world.resource(Projector);
  const screen = world.resource(Screen);
  for (const opening of plan.visible) {
    const child = plan.draft();
    if (!projector.traceOutline(plan.current, opening, child) || !fitWindow(plan.current, screen, child)) continue;
    projector.measureDistance(opening, child);
    adopt(plan.current, opening, child);
    plan.keep();
  }
}

function adopt(parent: PlannedView, opening: Opening, child: PlannedView): void {
  const exit = opening.exitAt('drawn');
  if (exit) through(opening, exit, 'drawn', child.eye).times(parent.eye, child.eye);
  else parent.eye.copy(child.eye);
  child.camera = parent.camera;
  child.lens = parent.lens;
  child.parent = parent;
  child.depth = parent.depth + 1;
  child.aperture = opening.entity;
  child.exit = exit?.entity ?? null;
  child.room = (exit?.drawn.room ?? opening.awaitedRoom) || null;
  // Nearest first, so that a sibling which is covered fails the depth test instead of being drawn and overwritten.
  const { children } = parent;
  let place = children.length;
  for (; place > 0 && children[place - 1].distance > child.distance; place--) children[place] = children[place - 1];
  children[place] = child;
}

/** Puts apertures on the screen, in 64-bit floats: an eye may be micrometres from the plane and looking along it. */
class ApertureProjector {
  readonly #frame = new Similarity();
  readonly #rim = new Polygon();
  readonly #tracer = new OutlineTracer(this.#frame, this.#rim);
  readonly #eye = vector3();

  /** Fills in the child's exit plane and outline. Returns false if the aperture is not beyond the parent's exit plane. */
  traceOutline(parent: PlannedView, opening: Opening, child: PlannedView): boolean {
    const frame = parent.eye.inverse(this.#frame).times(opening.drawn.pose, this.#frame);
    const plane = planeOf(frame, -1, child.exitPlane);
    if (plane[OFFSET] > -LEAST_HEIGHT) {
      vec3d.addScaled(frame.position, plane, plane[OFFSET] + LEAST_HEIGHT, frame.position);
      plane[OFFSET] = -LEAST_HEIGHT;
    }
    const rim = this.#tracer.trace(opening, parent.lens);
    if (parent.aperture && !this.#isBeyond(parent.exitPlane, opening)) return false;
    rim.clipTo(parent.exitPlane);
    for (const side of parent.sides) rim.clipTo(side);

    const { centreX, centreY, focalLength } = parent.lens;
    child.outline.clear();
    for (let i = 0; i < rim.count; i++) {
      child.outline.add(centreX - (focalLength * rim.x(i)) / rim.z(i), centreY + (focalLength * rim.y(i)) / rim.z(i));
    }
    return true;
  }

  /** To the aperture that was last traced. */
  measureDistance({ halfWidth, halfHeight }: Opening, child: PlannedView): void {
    const eye = this.#frame.localPoint(this.#eye.fill(0), this.#eye);
    const beside = Math.max(Math.abs(eye[0]) - halfWidth, 0);
    const above = Math.max(Math.abs(eye[1]) - halfHeight, 0);
    child.distance = length3(beside, above, eye[2]) * this.#frame.scale;
  }

  #isBeyond(plane: Plane, { halfSpan }: Opening): boolean {
    return this.#rim.reach(plane[0], plane[1], plane[2]) + plane[OFFSET] >= COINCIDENT * halfSpan * this.#frame.scale;
  }
}

/** Fills in the child's window, share and scissor from its outline. Returns whether any of it shows. */
function fitWindow(parent: PlannedView, screen: { width: number; height: number }, child: PlannedView): boolean {
  const area = narrowWindow(child.outline.copy(child.window), parent.window).signedArea();
  if (!(area >= LEAST_AREA)) return false;
  child.share = area / (screen.width * screen.height);
  simplifyWindow(child.window);
  fitScissor(child.window, parent.scissor, child.scissor);
  return child.scissor.width * child.scissor.height > 0;
}

const Projector = resource('Projector', () => new ApertureProjector());
