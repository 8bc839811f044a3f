import {
  Aperture,
  ChildOf,
  component,
  type Entity,
  field,
  Material,
  Mesh,
  PointLight,
  PortalOpened,
  query,
  roll,
  Transform,
  type World,
} from 'transom-engine';

/** A glowing ring round an elliptical aperture. */
export const Rim = component('gun:Rim', { color: field.color('#ffffff') });

/** Fills a portal until it has somewhere to lead. */
const Veil = component('gun:Veil');

const SEGMENTS = 48;
const BREADTH = 0.08;
const Rimmed = query(Rim, Aperture);
const Veils = query(Veil);

export function buildRims(world: World): void {
  for (const portal of world.query(Rimmed)) {
    const { color } = world.get(portal, Rim);
    const { width, height } = world.get(portal, Aperture);
    buildRing(world, portal, (width + BREADTH) / 2, (height + BREADTH) / 2);
    const flattened = Transform({ scale: [width + BREADTH, height + BREADTH, 0.02] });
    world.spawn(ChildOf(portal), flattened, Mesh({ shape: 'sphere' }), Material({ color, unlit: true, opacity: 0.6 }), Veil);
    world.spawn(ChildOf(portal), Transform({ position: [0, 0, 0.8] }), PointLight({ color, intensity: 3, range: 5 }));
  }
}

export function clearVeils(world: World): void {
  if (world.read(PortalOpened).length > 0) for (const veil of world.query(Veils)) world.despawn(veil);
}

function buildRing(world: World, portal: Entity, radiusX: number, radiusY: number): void {
  const glow = Material({ color: world.get(portal, Rim).color, unlit: true });
  const arc = (2 * Math.PI) / SEGMENTS;
  for (let segment = 0; segment < SEGMENTS; segment++) {
    const [cosine, sine] = [Math.cos(segment * arc), Math.sin(segment * arc)];
    const [alongX, alongY] = [-radiusX * sine, radiusY * cosine];
    const pose = Transform({ position: [radiusX * cosine, radiusY * sine, 0.01], rotation: roll(Math.atan2(alongY, alongX)) });
    // A little long, so that neighbours meet on the outside of the bend.
    world.spawn(ChildOf(portal), pose, Mesh({ size: [Math.hypot(alongX, alongY) * arc * 1.15, BREADTH, 0.02] }), glow);
  }
}
