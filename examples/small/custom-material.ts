// A material of your own: a few lines of WGSL, which are lit, clipped and sliced by portals like any other.
import {
  Aperture,
  type App,
  FirstPerson,
  InRoom,
  Interior,
  Material,
  Mesh,
  PointLight,
  PortalLink,
  Room,
  surfaceShader,
  Transform,
  Traveler,
  yaw,
} from 'transom-engine';

const EMBERS = `
  fn paint(site: Site, given: Surface) -> Surface {
    // The position is the entity's own, so the pattern is unbroken where a portal cuts it.
    let point = site.position * site.parameters.x;
    let wave = sin(point.x + 2 * sin(point.y + site.time)) * sin(point.z + 2 * sin(point.x - site.time));
    var surface = given;
    surface.emissive = vec3f(3, 0.6, 0.08) * smoothstep(0.25, 0, abs(wave - 0.3));
    return surface;
  }`;

export default async function customMaterial(app: App): Promise<void> {
  const { world } = await app.addPlugins(surfaceShader({ name: 'embers', code: EMBERS }));

  const [dusk, day] = (['#505068', '#8898b8'] as const).map((ambient) => world.spawn(Room({ ambient }), Interior({ size: [6, 3, 6] })));
  world.spawn(InRoom(day), PointLight({ intensity: 12, range: 8 }), Transform({ position: [1, 2.2, 1] }));
  const door = Aperture({ width: 2.2, height: 2.4 });
  const far = world.spawn(InRoom(day), door, Transform({ position: [0, 1.2, 3], rotation: yaw(Math.PI) }));
  world.spawn(InRoom(dusk), door, Transform({ position: [0, 1.2, -3] }), PortalLink({ to: far }));

  const embers = Material({ color: '#302020', shader: 'embers', parameters: [7, 0, 0, 0] });
  world.spawn(InRoom(dusk), Mesh({ shape: 'sphere', radius: 0.7 }), embers, Traveler, Transform({ position: [0, 1.1, -2.95] }));
  world.spawn(InRoom(dusk), FirstPerson({ pitch: -0.15 }), Traveler, Transform({ position: [1.2, 0, -0.9], rotation: yaw(0.5) }));
}
