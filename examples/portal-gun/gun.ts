import {
  Aperture,
  action,
  aimOf,
  CarryActions,
  castRay,
  component,
  type Entity,
  field,
  fitPortal,
  Hidden,
  Holding,
  Input,
  query,
  teleport,
  WalkActions,
  type World,
} from 'transom-engine';
import { Notice } from './hud.ts';
import { TakesPortals } from './panels.ts';

/** Moves two apertures to where its owner is looking. */
export const Gun = component('gun:Gun', { first: field.entity(), second: field.entity() });

const ShootFirst = action('ShootFirst', ['MouseLeft', 'PadLeftTrigger', 'TapLeft']);
const ShootSecond = action('ShootSecond', ['MouseRight', 'PadRightTrigger', 'TapRight']);
const Shooters = query(Gun);

/** A touch screen has only two taps, and the gun needs both. */
export function claimTaps(world: World): void {
  const input = world.resource(Input);
  for (const rival of [WalkActions.Jump, CarryActions.Grab]) {
    const others = input.bindings(rival).filter((control) => !control.startsWith('Tap'));
    input.bind(rival, others);
  }
}

export function shootPortals(world: World): void {
  const input = world.resource(Input);
  for (const shooter of world.query(Shooters)) {
    const { first, second } = world.get(shooter, Gun);
    if (first && input.justPressed(ShootFirst)) world.send(Notice, { text: shoot(world, shooter, first) });
    if (second && input.justPressed(ShootSecond)) world.send(Notice, { text: shoot(world, shooter, second) });
  }
}

/** Returns why the portal stayed where it was, or no text if it has moved. */
function shoot(world: World, shooter: Entity, portal: Entity): string {
  const aim = aimOf(world, shooter);
  const held = world.target(shooter, Holding);
  const ignore = held ? [...aim.ignore, held] : aim.ignore;
  const { hit } = castRay(world, { ...aim, ignore });
  if (!hit || !world.has(hit.entity, TakesPortals)) return 'Only the white panels take a portal.';

  const { width, height, shape } = world.get(portal, Aperture);
  const { room, point, normal } = hit;
  const isWall = Math.abs(normal[1]) < 0.5;
  const fit = fitPortal(world, { room, point, normal, up: isWall ? [0, 1, 0] : aim.up, width, height, shape, ignore: [portal] });
  if (!fit.fits) return fit.message;

  teleport(world, portal, { room: fit.room, position: fit.position, rotation: fit.rotation });
  world.set(portal, Aperture, { open: true });
  world.remove(portal, Hidden);
  return '';
}
