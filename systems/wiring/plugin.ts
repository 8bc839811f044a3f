import { FirstPersonSystems } from '../../components/first-person.ts';
import { PortalSystems } from '../../components/portal.ts';
import { WiringSystems } from '../../components/wiring.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, FixedUpdate, PostUpdate } from '../../engine/app/frame.ts';
import { firstPersonPlugin } from '../first-person/plugin.ts';
import { crossApertures } from '../portals/cross-apertures.ts';
import { portalPlugin } from '../portals/plugin.ts';
import { trackTravelers } from '../portals/track-travelers.ts';
import { plugIn } from '../warn-if-unplugged.ts';
import { glazeGateways } from './gateways.ts';
import { noteStarts } from './paths.ts';
import { senseTravelers } from './sense-travelers.ts';
import { useSwitches, wishToUse } from './switches.ts';

/** Runs triggers, switches, wires and gateways, with or without physics. */
export async function wiringPlugin(app: App): Promise<void> {
  await app.addPlugins(portalPlugin, firstPersonPlugin);
  for (const name of ['Trigger', 'Switch', 'Gateway'] as const) plugIn(app.world, name);
  for (const schedule of [BeforeStep, PostUpdate]) app.addSystems(schedule, glazeGateways, { after: trackTravelers });
  app.addSystems(FixedUpdate, wishToUse, { inSet: FirstPersonSystems.Walk });
  app.addSystems(FixedUpdate, noteStarts, { inSet: PortalSystems.Crossing, after: trackTravelers, before: crossApertures });
  app.addSystems(FixedUpdate, [senseTravelers, useSwitches], { chain: true, inSet: WiringSystems.Act });
  app.configureSets(FixedUpdate, WiringSystems.Act, { late: true, after: PortalSystems.Crossing });
}
