import { Aperture, ChildOf, component, Material, Mesh, PointLight, PortalOpened, query, Rim, Transform, type World } from 'transom-engine';

/** Fills a portal until it has somewhere to lead. */
const Veil = component('gun:Veil');

const Rimmed = query(Rim);
const Veils = query(Veil);

/** Gives each portal a veil and a lamp in the colour of its rim. */
export function buildVeils(world: World): void {
  for (const portal of world.query(Rimmed)) {
    const { color } = world.get(portal, Rim);
    const { width, height } = world.get(portal, Aperture);
    const flattened = Transform({ scale: [width, height, 0.02] });
    world.spawn(ChildOf(portal), flattened, Mesh({ shape: 'sphere' }), Material({ color, unlit: true, opacity: 0.6 }), Veil);
    world.spawn(ChildOf(portal), Transform({ position: [0, 0, 0.8] }), PointLight({ color, intensity: 3, range: 5 }));
  }
}

export function clearVeils(world: World): void {
  if (world.read(PortalOpened).length > 0) for (const veil of world.query(Veils)) world.despawn(veil);
}
