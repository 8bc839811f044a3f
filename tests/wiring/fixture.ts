import { Activated, Aperture, ArrivalPoint, Arrived, Render, Trigger, TriggerLeft, Wire, wiringPlugin } from 'transom-engine';
import { scene } from '../characters/fixture.ts';

export { ABOUT_FACE, FACING_UP, QUARTER, within } from '../characters/fixture.ts';

/** Two rooms over the same coordinates, each with a floor, and a closed portal that stands out of the way. */
export async function wired() {
  const stage = await scene();
  const { app, world, place } = stage;
  await app.addPlugins(wiringPlugin);
  const [log, arrivals] = [[], []];
  app.addSystems(Render, () => {
    log.push(...world.read(Activated).map(({ source, user }) => ['activated', source, user]));
    log.push(...world.read(TriggerLeft).map(({ source, user }) => ['left', source, user]));
    arrivals.push(...world.read(Arrived));
  });
  const [home, away] = [stage.chamber([20, 5, 20]), stage.chamber([20, 5, 20])];
  const [door, exit] = stage.portal({ room: home, position: [8, 1.2, 8] }, { room: away, position: [8, 1.2, 8] });
  world.set(door, Aperture, { open: false });
  return {
    ...stage,
    home,
    away,
    door,
    exit,
    log,
    arrivals,
    isOpen: () => world.get(door, Aperture).open,
    trigger: (pose, values = {}, ...rest) => place({ room: home, ...pose }, Trigger(values), rest),
    point: (pose, values = {}) => place({ room: away, ...pose }, ArrivalPoint(values)),
    wire: (source, values) => world.spawn(Wire({ source, target: door, ...values })),
    tap(control) {
      stage.input.press(control);
      app.update();
      stage.input.release(control);
      app.update();
    },
  };
}
