// A server and its clients in one process, joined by lines that delay messages by a count of steps. Nothing here waits on a clock.
import { App, corePlugins, DrawnTransform, Input, levelText, Name, query, roomOf, Transform, ViewTree, Warn } from 'transom-engine';
import { onTestFinished } from 'vitest';
import { Player } from '../../components/net.ts';
import { ClientMirror, clientPlugin } from '../../systems/net/client/plugin.ts';
import { sharedPlay } from '../../systems/net/plugin.ts';
import { PROTOCOL } from '../../systems/net/protocol.ts';
import { SharedWorld } from '../../systems/net/server/shared-world.ts';

export const HALF_TURN = [0, 1, 0, 0];

/** Rooms r0, r1 and so on, 8 m long, each with a door `nN` at its north end that leads to the south door of the next. */
export function corridor(count, { scales = [] } = {}) {
  return Array.from({ length: count }, (_, i) => {
    const [room, s] = [`r${i}`, scales[i] ?? 1];
    const Aperture = { width: 2 * s, height: 2.5 * s };
    const north = {
      name: `n${i}`,
      InRoom: room,
      Transform: { position: [0, 1.25 * s, -4 * s] },
      Aperture,
      PortalLink: { to: `s${i + 1}` },
    };
    const south = { name: `s${i}`, InRoom: room, Transform: { position: [0, 1.25 * s, 4 * s], rotation: HALF_TURN }, Aperture };
    return [{ name: room, Room: {}, Interior: { size: [6 * s, 3 * s, 8 * s] } }, i + 1 < count ? north : [], i > 0 ? south : []].flat();
  }).flat();
}

export const walker = (InRoom = 'r0', position = [0, 0, 0]) => ({
  InRoom,
  Transform: { position },
  FirstPerson: {},
  Character: {},
  Carrier: {},
});
export const crate = (name, InRoom, position) => ({
  ...{ name, InRoom, Transform: { position }, Mesh: { size: [0.4, 0.4, 0.4] } },
  ...{ Collider: { density: 100 }, RigidBody: {}, Traveler: {} },
});
export const textOf = (entities, rest = {}) => levelText({ format: 1, entities, ...rest });

const Named = query(Name);
const Players = query(Player);
export const find = (world, name) => world.query(Named).entities.find((entity) => world.get(entity, Name).value === name);
export const avatarOf = (world, id) => world.query(Players).entities.find((entity) => world.get(entity, Player).id === id);
export const nameOf = (world, entity) => (entity ? world.get(entity, Name).value : null);
export const namesIn = (world) =>
  world
    .query(Named)
    .entities.map((entity) => nameOf(world, entity))
    .sort();
export const whereIs = (world, entity) => ({ room: nameOf(world, roomOf(world, entity)), ...world.get(entity, Transform) });

export function drawnAt(world, entity) {
  const { room, matrix } = world.get(entity, DrawnTransform);
  return { room: nameOf(world, room), position: matrix.slice(12, 15) };
}

export function eyeOf(world) {
  const [{ room, eye }] = world.resource(ViewTree).roots;
  return { room: nameOf(world, room), position: [...eye.position], scale: eye.scale };
}

/** Keeps checkpoints as a database would. */
export function memoryKeeper() {
  const kept = { revision: undefined, rows: new Map(), places: new Map(), checkpoints: [] };
  kept.keep = async (checkpoint) => {
    kept.checkpoints.push(checkpoint);
    kept.revision = checkpoint.revision ?? kept.revision;
    for (const [key, row] of checkpoint.rows) row === null ? kept.rows.delete(key) : kept.rows.set(key, row);
    for (const [id, place] of checkpoint.places) kept.places.set(id, place);
  };
  return kept;
}

async function appWith(warnings, ...plugins) {
  const app = new App({ maxEntities: 4096 });
  onTestFinished(() => app.dispose());
  app.world.insertResource(Warn, (fault) => warnings.push(fault));
  return app.addPlugins(corePlugins, plugins);
}

/** `game` is added to the server and to each client. With `kept` from an earlier session, it resumes that. */
export async function session(entities, { game = [], hops, kept = memoryKeeper() } = {}) {
  const warnings = [];
  const app = await appWith(warnings, sharedPlay, game);
  const from = kept.revision ? kept : textOf(entities);
  const shared = await SharedWorld.start(app, { file: 'level.json', from, hops, keep: (checkpoint) => kept.keep(checkpoint) });
  const clients = [];
  let [now, inFlight] = [0, []];
  /** In order, as a socket delivers. */
  const line = (delay) => {
    let last = 0;
    return (deliver) => {
      last = Math.max(last, now + delay());
      inFlight.push({ at: last, deliver });
    };
  };

  function connect(client, { delay = 0, hops } = {}) {
    const [up, down] = [0, 1].map(() => line(typeof delay === 'number' ? () => delay : delay));
    const send = (message) => {
      const copy = structuredClone(message);
      client.heard.push(copy);
      if (!client.loses(copy)) down(() => client.mirror.receive(copy));
    };
    client.mirror.connect((message) => up(() => client.seat.receive(structuredClone(message))));
    const identity = { id: client.id, name: client.id, place: kept.places.get(client.id) };
    client.seat = shared.join(identity, { protocol: PROTOCOL, hops }, { send, isCongested: () => client.isCongested });
    if (!clients.includes(client)) clients.push(client);
  }

  function deliver() {
    const due = inFlight.filter(({ at }) => at <= now);
    inFlight = inFlight.filter(({ at }) => at > now);
    for (const message of due) message.deliver();
  }

  /** Each client runs `frames` frames to the step, and `watch` is called after each. */
  function run(steps, watch = () => {}, frames = 1) {
    for (let step = 0; step < steps; step++) {
      now++;
      deliver();
      app.update();
      deliver();
      for (let frame = 0; frame < frames; frame++) {
        for (const client of clients) if (!client.isFrozen) client.app.update(1 / 60 / frames);
        watch();
      }
    }
  }

  return {
    ...{ app, world: app.world, shared, kept, warnings, run, connect },
    /** `delay` is in steps, each way. It resolves once the player stands in the world, with its queues settled. */
    async join(id, options = {}) {
      const own = await appWith(warnings, clientPlugin, options.game ?? game);
      const { world } = own;
      const client = {
        id,
        app: own,
        world,
        mirror: world.resource(ClientMirror),
        input: world.resource(Input),
        heard: [],
        loses: () => false,
      };
      connect(client, options);
      run(options.settle ?? 60);
      return client;
    },
  };
}
