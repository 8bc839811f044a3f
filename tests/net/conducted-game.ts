// The game of browser.test.ts. It has no rules: it lets the test run the server's and each client's frames, and says what they drew.
import { DrawnTransform, Name, query, Render, RenderSystems, Transform, yaw } from 'transom-engine';
import { Connection, isAuthority, LocalPlayer, Player } from 'transom-engine/net';

const Players = query(Player);
const Own = query(LocalPlayer);

export default (app) => (isAuthority(app.world) ? conductServer(app) : conductClient(app));

/** Each byte of standard input is a step, and a line of output says when they have been run. */
function conductServer(app) {
  const update = app.update.bind(app);
  app.update = (seconds) => {
    if (seconds === 0) return update(0);
    const steps = process.stdin.read()?.length ?? 0;
    for (let step = 0; step < steps; step++) update();
    if (steps > 0) process.stdout.write('stepped\n');
  };
}

function conductClient(app) {
  const { world } = app;
  let isDrawing = false;
  app.setRunner(() => {
    globalThis.conducted = { run, draw, face };
    return () => {};
  });
  app.configureSets(Render, RenderSystems.Draw, { runIf: () => isDrawing });

  function drawn(avatar) {
    const { room, matrix } = world.get(avatar, DrawnTransform);
    const { id, name } = world.get(avatar, Player);
    return [name, { id, room: world.get(room, Name).value, position: matrix.slice(12, 15) }];
  }

  function run(lengths) {
    return lengths.map((seconds) => {
      app.update(seconds);
      return { seconds, state: world.resource(Connection).state, players: Object.fromEntries(world.query(Players).entities.map(drawn)) };
    });
  }

  function draw(isOn) {
    isDrawing = isOn;
  }

  function face(radians) {
    world.set(world.query(Own).entities[0], Transform, { rotation: yaw(radians) });
  }
}
