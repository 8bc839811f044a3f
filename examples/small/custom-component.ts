// A component and a system of your own: boxes drift through a portal, and each keeps its heading as it crosses.
import {
  Aperture,
  type App,
  Crossed,
  component,
  FirstPerson,
  FixedUpdate,
  field,
  Interior,
  Material,
  Mesh,
  PointLight,
  PortalLink,
  PortalSystems,
  query,
  Time,
  Transform,
  Traveler,
  type World,
  yaw,
} from 'transom-engine';

/** One declaration gives the type, the checks, and its place in levels and saves. */
export const Drift = component(
  'example:Drift',
  { velocity: field.vec3([0, 0, -1], { doc: 'Metres a second.' }) },
  { requires: [Traveler] },
);

const Drifters = query(Drift);

function drift(world: World): void {
  const { delta } = world.resource(Time);
  for (const entity of world.query(Drifters)) {
    const [x, y, z] = world.get(entity, Transform).position;
    const [east, up, south] = world.get(entity, Drift).velocity;
    world.set(entity, Transform, { position: [x + east * delta, y + up * delta, z + south * delta] });
  }
}

/** The engine maps what it knows of. `Crossed` hands over the mapping for whatever a game keeps itself. */
function turnDrifts(world: World): void {
  for (const { traveler, through } of world.read(Crossed)) {
    if (world.has(traveler, Drift)) world.set(traveler, Drift, { velocity: through.vector(world.get(traveler, Drift).velocity) });
  }
}

export default function customComponent(app: App): void {
  app.register(Drift);
  app.addSystems(FixedUpdate, drift);
  app.addSystems(FixedUpdate, turnDrifts, { after: PortalSystems.Crossing });

  const { world } = app;
  world.spawn(Interior({ size: [6, 3, 6], walls: '#a8c8b0', floor: '#48604c' }));
  world.spawn(PointLight({ intensity: 10, range: 8 }), Transform({ position: [0.8, 1.9, 0.8] }));
  // Ahead leads in from the left, and the right leads in from behind, so the boxes go round a figure of eight.
  const [ahead, left, behind, right] = [0, 1, 2, 3].map((side) => {
    const angle = (side * Math.PI) / 2;
    return world.spawn(
      Aperture({ width: 1.6, height: 2.2 }),
      Transform({ position: [-3 * Math.sin(angle), 1.1, -3 * Math.cos(angle)], rotation: yaw(angle) }),
    );
  });
  world.add(ahead, PortalLink({ to: left }));
  world.add(right, PortalLink({ to: behind }));
  for (const [i, color] of (['#e05038', '#f0b030', '#3880d0'] as const).entries()) {
    world.spawn(Drift, Mesh({ size: [0.5, 0.5, 0.5] }), Material({ color }), Transform({ position: [0, 1, 1.3 * i - 2.8] }));
  }
  world.spawn(FirstPerson({ pitch: -0.1 }), Traveler, Transform({ position: [1.9, 0, 1.9], rotation: yaw(Math.PI / 4) }));
}
