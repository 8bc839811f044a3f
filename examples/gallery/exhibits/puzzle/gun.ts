import {
  Aperture,
  action,
  aimOf,
  ChildOf,
  Collider,
  CollisionStarted,
  type Color,
  castRay,
  changed,
  component,
  type Entity,
  FirstPerson,
  field,
  fitPortal,
  Hidden,
  type Hit,
  Holding,
  Input,
  InRoom,
  link,
  Name,
  PortalOpened,
  pitch,
  playSound,
  query,
  Rim,
  relation,
  roomOf,
  Transform,
  teleport,
  type Vec3,
  type World,
} from 'transom-engine';
import { column } from '../../kit/building.ts';
import { turntable } from '../../kit/figure.ts';
import { glass, gloss, glow, INK, metal } from '../../kit/finishes.ts';
import { Notice } from '../../kit/notice.ts';
import { hoop, lathe } from '../../kit/shapes.ts';
import { QUARTER, Site } from '../../kit/site.ts';
import { Effects } from '../../kit/sounds.ts';
import { PANEL_DEPTH, Panel } from './panels.ts';

export const GunActions = {
  Blue: action('ShootBlue', ['MouseLeft', 'PadLeftTrigger']),
  Orange: action('ShootOrange', ['MouseRight', 'PadRightTrigger']),
} as const;

/** On the gun's model. It moves these two apertures to where its bearer is looking. */
const Gun = component('gallery:Gun', { blue: field.entity(), orange: field.entity() });
/** On the sensor round the pedestal. */
const Offers = relation('gallery:Offers');
/** On the visitor who has the gun. */
export const Wields = relation('gallery:Wields');
/** Fills a portal until it has somewhere to lead. */
const Veil = component('gallery:Veil');

const Shooters = query(Wields);
const Nodding = query(Wields, changed(FirstPerson, Wields));
const Veils = query(Veil);

const PORTAL = { shape: 'ellipse', width: 1.6, height: 2.6 } as const;
const [BLUE, ORANGE]: Color[] = ['#28a0ff', '#ff8c1c'];
const STOCK = lathe([0, -0.17, 0.045, -0.16, 0.07, -0.11, 0.075, -0.04, 0.06, 0.04, 0.04, 0.06, 0, 0.06]);
const BARREL = lathe([0.03, 0, 0.03, 0.2, 0.045, 0.24, 0.03, 0.24, 0, 0.2]);
const COIL = hoop(0.038, 0.006);

export function buildGun(room: Site, position: Vec3): void {
  const [blue, orange] = [buildPortal(room, 'blue', BLUE), buildPortal(room, 'orange', ORANGE)];
  link(room.world, blue, orange);
  const pedestal = room.at(position);
  column(pedestal, 0.16, 0.9, metal('#c0c8d0'));
  const gun = turntable(pedestal.at([0, 1.25, 0], undefined, 1.8), 6).put([0, 0, 0], Gun({ blue, orange }));
  const model = new Site(room.world, gun).at([0, 0, 0], pitch(-QUARTER));
  model.form([0, 0, 0], STOCK, gloss('#f4f4f4'));
  model.form([0, 0, 0], BARREL, metal(INK));
  for (const [index, color] of [ORANGE, BLUE].entries()) model.form([0, 0.1 + index * 0.06, 0], COIL, glow(color, 3));
  pedestal.put([0, 1, 0], Collider({ shape: 'sphere', radius: 1.3, sensor: true }), Offers(gun));
}

function buildPortal(room: Site, name: string, color: Color): Entity {
  const rim = Rim({ color, width: 0.12, softness: 0.6, glow: 0.8 });
  const portal = room.world.spawn(InRoom(room.entity), Aperture({ ...PORTAL, open: false }), rim, Hidden, Name({ value: name }));
  const site = new Site(room.world, portal);
  room.world.add(site.at([0, 0, 0], undefined, [PORTAL.width, PORTAL.height, 0.02]).ball([0, 0, 0], 0.5, glass(color, 0.7)), Veil);
  site.lamp([0, 0, 0.8], color, 3, 5);
  return portal;
}

export function takeGun(world: World): void {
  for (const { a, b } of world.read(CollisionStarted)) {
    const [sensor, visitor] = world.has(a, Offers) ? [a, b] : [b, a];
    if (!world.has(sensor, Offers) || !world.has(visitor, FirstPerson)) continue;
    const gun = world.target(sensor, Offers) as Entity;
    const hand = world.spawn(ChildOf(visitor));
    world.add(gun, ChildOf(hand), Transform({ position: [0.14, -0.12, -0.2], scale: [0.4, 0.4, 0.4] }));
    world.add(visitor, Wields(gun));
    world.despawn(sensor);
    world.send(Notice, { text: 'You have the portal gun. Shoot at two white panels.', isTriumph: true });
  }
}

/** Only the eye of a `FirstPerson` tilts, so the hand is made to follow it. */
export function raiseGun(world: World): void {
  for (const visitor of world.query(Nodding)) {
    const hand = world.target(world.target(visitor, Wields) as Entity, ChildOf) as Entity;
    const eye = world.get(visitor, FirstPerson);
    world.set(hand, Transform, { position: [0, eye.eyeHeight, 0], rotation: pitch(eye.pitch) });
  }
}

export function shootPortals(world: World): void {
  const input = world.resource(Input);
  for (const shooter of world.query(Shooters)) {
    for (const [trigger, color] of [
      [GunActions.Blue, 'blue'],
      [GunActions.Orange, 'orange'],
    ] as const) {
      if (input.justPressed(trigger)) shoot(world, shooter, world.get(world.target(shooter, Wields) as Entity, Gun)[color] as Entity);
    }
  }
}

function shoot(world: World, shooter: Entity, portal: Entity): void {
  const aim = aimOf(world, shooter);
  const held = world.target(shooter, Holding);
  const { hit } = castRay(world, { ...aim, ignore: held ? [...aim.ignore, held] : aim.ignore });
  const refusal = hit && world.has(hit.entity, Panel) ? place(world, portal, hit, aim.up) : 'Only the white panels take a portal.';
  world.send(Notice, { text: refusal ?? '' });
  if (refusal) return;
  playSound(world, world.resource(Effects).shot);
  world.set(portal, Aperture, { open: true });
  world.remove(portal, Hidden);
}

/** Gives the reason if the portal cannot go there. */
function place(world: World, portal: Entity, { entity: panel, room, point, normal }: Hit, gazeUp: Float64Array): string | null {
  if (world.get(panel, Panel).snaps) {
    if ([...world.sources(panel, ChildOf)].some((other) => other !== portal)) return 'The other portal is already there.';
    world.remove(portal, InRoom);
    world.add(portal, ChildOf(panel));
    teleport(world, portal, { position: [0, 0, PANEL_DEPTH / 2], rotation: [0, 0, 0, 1] });
    return null;
  }
  const up = Math.abs(normal[1]) < 0.5 ? ([0, 1, 0] as const) : gazeUp;
  const fit = fitPortal(world, { room, point, normal, up, ...PORTAL, ignore: [portal] });
  if (!fit.fits) return 'There is no room for a portal there.';
  world.remove(portal, ChildOf);
  teleport(world, portal, { room: roomOf(world, panel), position: fit.position, rotation: fit.rotation });
  return null;
}

export function veilPortals(world: World): void {
  for (const { aperture } of world.read(PortalOpened)) {
    if (world.has(aperture, Name)) for (const veil of world.query(Veils)) world.despawn(veil);
  }
}
