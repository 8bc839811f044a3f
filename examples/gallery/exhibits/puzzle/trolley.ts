import { component, field, query, RigidBody, Time, Transform, type World } from 'transom-engine';
import { isWatched } from '../../kit/attention.ts';
import { glow, INK, metal, tiles } from '../../kit/finishes.ts';
import { SIDES, Site } from '../../kit/site.ts';

/** Metres to each side, and seconds there and back. */
const [TRAVEL, PERIOD] = [2.6, 16];
const RAIL = 6.6;

const Trolley = component('gallery:Trolley', { seconds: field.number(0) });
const Trolleys = query(Trolley);

/** A platform that hangs from a rail and shuttles along X. Gives the foot of its back wall. */
export function trolley(site: Site): Site {
  site.trim([0, RAIL, -0.15], [2 * TRAVEL + 3.6, 0.24, 0.3], metal('#f4c020'));
  for (const side of SIDES) site.trim([side * (TRAVEL + 1.5), RAIL + 0.7, -0.15], [0.16, 1.4, 0.16], metal(INK));
  const car = new Site(site.world, site.put([0, 0, 0], RigidBody({ type: 'kinematic' }), Trolley));
  car.box([0, -0.15, 1], [2.6, 0.3, 2.6], tiles('#8c98a4', 0.65));
  car.box([0, 1.5, -0.15], [2.6, 3, 0.3], metal('#f4c020'));
  car.trim([0, -0.15, 2.3], [2.4, 0.06, 0.02], glow('#ffb43c'));
  for (const side of SIDES) car.trim([side * 1.1, (RAIL + 3) / 2, -0.15], [0.08, RAIL - 3, 0.08], metal('#c0c8d0'));
  return car;
}

export function runTrolleys(world: World): void {
  for (const car of world.query(Trolleys)) {
    if (!isWatched(world, car)) continue;
    const seconds = world.get(car, Trolley).seconds + world.resource(Time).delta;
    world.set(car, Trolley, { seconds });
    world.set(car, Transform, { position: [TRAVEL * Math.sin((2 * Math.PI * seconds) / PERIOD), 0, 0] });
  }
}
