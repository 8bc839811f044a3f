// A portal gun and two locks. A crate on the far ledge frees a plank, and the plank must join two contacts, one of which is moving.
import { type App, FixedUpdate, Sky, Update, yaw } from 'transom-engine';
import { door } from '../../kit/building.ts';
import type { Doors, Exhibit, Plot, Work } from '../../kit/exhibit.ts';
import { IVORY, plaster } from '../../kit/finishes.ts';
import { nameplate, trail } from '../../kit/signs.ts';
import { crate } from '../../kit/toys.ts';
import { buildChamber, DECK_EDGE, LEDGE_EDGE } from './chamber.ts';
import { buildGun, raiseGun, shootPortals, takeGun, veilPortals } from './gun.ts';
import { bridgeContacts, Circuit, cage, contact, gate, liftGates, plank, pressSwitches, socket, wire } from './locks.ts';
import { panel } from './panels.ts';
import { runTrolleys, trolley } from './trolley.ts';

export const puzzle: Exhibit = {
  title: 'The portal gun',
  text: 'White panels take portals. A crate on the green switch frees the plank. Lay the plank through a portal, on both copper contacts.',
  plugin(app: App): void {
    app.addSystems(FixedUpdate, [takeGun, shootPortals, runTrolleys, pressSwitches, bridgeContacts, liftGates]);
    app.addSystems(Update, [raiseGun, veilPortals]);
  },
  *build(plot: Plot): Work<Doors> {
    const air = { ambient: '#505864', fog: { color: '#284860', density: 0.006 } } as const;
    const room = plot.room('chamber', air, Sky({ zenith: '#e8f4ff', horizon: '#b0b8c0', ground: '#585858', lighting: 0.35 }));
    const { north, south, east, west } = buildChamber(room);
    yield;
    plot.start(room, [0, 0, 9.5]);
    plot.placard(room.at([2.3, 0, 6.4], yaw(-0.5)));
    trail(room, [0, 11], [0, 6.5]);
    buildGun(room, [0, 0, 5.5]);

    panel(west.at([-1, 2, 0]), 4, 4);
    panel(north.at([-4.5, 2, 0]), 4, 4);
    yield;
    const pen = west.at([-7.5, 0, 0]);
    const penGate = cage(pen);
    plank(room, [-5.8, 0.5, 7.5]);
    crate(room, [-2.6, 0.3, 2.4]);
    socket(room.at([-1.2, 0, LEDGE_EDGE - 2.2]), penGate);
    nameplate(north.at([-1.2, 2.2, 0], undefined, 2), 'Switch ↓', 1.2);
    wire(room, penGate, [-1.2, LEDGE_EDGE - 1.4], [-1.2, LEDGE_EDGE - 0.6], [-7.8, LEDGE_EDGE - 0.6], [-7.8, DECK_EDGE + 0.6], [-7.8, 6]);

    yield;
    const exit = east.at([7.5, 0, 0]);
    const exitGate = gate(exit.at([0, 0, 0.4]), 2.6, 3.1);
    const [bench, ride] = [east.at([1.5, 0, 0]), trolley(room.at([3.4, 0, -6.6]))];
    for (const site of [bench, ride]) panel(site.at([0, 1.35, 0]), 2, 2.7, { snaps: true });
    nameplate(bench.at([0, 3.05, 0]), 'Bridge the contacts', 2.4);
    plot.world.add(contact(bench.at([0, 0, 0.95])), Circuit({ other: contact(ride.at([0, 0, 0.95])), opens: exitGate }));
    wire(room, exitGate, [7, 2.1], [7, 5.9]);
    return { entrance: door(south, plaster(IVORY)), exit: door(exit, plaster(IVORY)) };
  },
};
