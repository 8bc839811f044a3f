import { Screen, Transform } from 'transom-engine';
import { Sight } from '../../hosts/editor/viewport/picking/sight.ts';
import { Workbench } from '../../hosts/editor/viewport/workbench.ts';
import { Plan } from '../../systems/portals/plan.ts';
import { editing } from './fixture.ts';

/** The portal doubles what goes in, and turns it to look along -X. */
export const SKEWED = [
  { name: 'closet', Room: {}, Interior: { size: [6, 3, 6] } },
  { name: 'hall', Room: {}, Interior: { size: [20, 8, 40] } },
  { name: 'near', InRoom: 'closet', Transform: { position: [0, 1, -3] }, Aperture: { width: 2 }, PortalLink: { to: 'far' } },
  { name: 'far', InRoom: 'hall', Transform: { position: [10, 2, 0], rotation: [0, -1, 0, 1] }, Aperture: { width: 4, height: 4 } },
  { name: 'crate', InRoom: 'hall', Transform: { position: [5, 1, 0] }, Mesh: {} },
  { name: 'stool', InRoom: 'closet', Transform: { position: [-2, 0.5, -1] }, Mesh: {} },
];

/** An editor and its viewport with no page and no GPU, looking along -Z from the back of the closet. */
export async function viewing(entities = SKEWED, ...plugins) {
  const session = await editing(entities, ({ world }) => world.configure(Screen, { width: 800, height: 600 }), ...plugins);
  const { app, world, editor } = session;
  const clock = { seconds: 0 };
  const bench = new Workbench(editor, () => clock.seconds);
  const { pointer, rig } = bench;

  function lookFrom(room, position, attitude = {}) {
    rig.goTo({ room: room && session.entityOf(room), position, yaw: 0, pitch: 0, roll: 0, size: 1, ...attitude });
    app.update();
  }

  /** Of a point in a room, in the first view of that. */
  function pixelOf(room, point) {
    const view = world.resource(Plan).views.find((one) => one.room === (room && session.entityOf(room)));
    return new Sight(world, view).pixelOf(Float64Array.from(point));
  }

  async function click(pixel, modifiers = {}) {
    pointer.press(pixel, 'left', modifiers);
    pointer.release(pixel, modifiers);
    await session.settle();
  }

  async function drag(from, to, { button = 'left', ...modifiers } = {}) {
    pointer.press(from, button, modifiers);
    pointer.move([from[0] + 20, from[1] + 20], modifiers);
    app.update();
    pointer.release(to, modifiers);
    await session.settle();
  }

  if (editor.document.value.named('closet')) lookFrom('closet', [0, 1.5, 2.5]);
  else app.update();
  return {
    ...session,
    ...{ bench, pointer, rig, clock, lookFrom, pixelOf, click, drag },
    json: (name) => editor.document.value.named(name).json,
    poseOf: (name) => world.get(session.entityOf(name), Transform),
    selected: () => editor.selection.value.map((id) => editor.document.value.entry(id).key),
    select(...names) {
      editor.select(names.map(session.idOf));
      app.update();
    },
    /** Holds a key for this long, in frames of a twentieth of a second. */
    hold(code, seconds) {
      bench.flight.press(code);
      for (let frame = 0; frame < seconds * 20; frame++) {
        clock.seconds += 1 / 20;
        app.update();
      }
      bench.flight.release(code);
    },
  };
}
