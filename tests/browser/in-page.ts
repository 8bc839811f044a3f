// Runs in the page, and gives tests `startGame`.
import {
  App,
  Crossed,
  defaultPlugins,
  FirstPerson,
  FixedUpdate,
  loadLevel,
  Name,
  PortalSystems,
  physicsPlugin,
  query,
  RigidBody,
  roomOf,
  Screen,
  Stats,
  setQuality,
  Time,
  Transform,
} from 'transom-engine';
import hut from '../../examples/hut/game.ts';
import portalGun from '../../examples/portal-gun/game.ts';

const GAMES = { hut, portalGun, physics: physicsPlugin };
const Players = query(FirstPerson);

async function startGame(canvas, level, { game, ...options }) {
  const app = await new App().addPlugins(defaultPlugins({ canvas, precompile: false, ...options }), GAMES[game] ?? []);
  const { world } = app;
  const { device } = canvas.getContext('webgpu').getConfiguration();
  device.addEventListener('uncapturederror', ({ error }) => reportError(new Error(error.message)));
  const { named } = loadLevel(world, level);

  /** Each traveler as it was at the end of a step in which it crossed. */
  const crossings = [];
  const noteCrossings = () => crossings.push(...world.read(Crossed).map(({ traveler }) => describe(traveler)));
  app.addSystems(FixedUpdate, noteCrossings, { late: true, after: PortalSystems.Crossing });

  function describe(entity) {
    const read = (type) => (world.has(entity, type) ? world.get(entity, type) : {});
    return { name: read(Name).value, ...read(Transform), velocity: read(RigidBody).velocity };
  }

  function state() {
    const [player] = world.query(Players);
    const { position, rotation } = world.get(player, Transform);
    return {
      room: world.get(roomOf(world, player), Name).value,
      position,
      yaw: 2 * Math.atan2(rotation[1], rotation[3]),
      pitch: world.get(player, FirstPerson).pitch,
      screen: { ...world.resource(Screen) },
      depth: world.resource(Stats).depth,
      frames: world.resource(Time).frames,
    };
  }

  /** A WebGPU canvas can be read only in the task that drew it. */
  function pixels() {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    return new Uint8Array(copy.getImageData(0, 0, canvas.width, canvas.height).data);
  }

  /** Runs frames of this length, letting the page lay itself out before each. */
  async function step(frames = 1, seconds = 1 / 60) {
    for (let frame = 0; frame < frames; frame++) {
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      app.update(seconds);
      await device.queue.onSubmittedWorkDone();
    }
    return state();
  }

  function shoot(seconds) {
    app.update(seconds);
    return { ...state(), pixels: pixels() };
  }

  return {
    app,
    device,
    state,
    step,
    shoot,
    crossings,
    setQuality: (quality) => setQuality(world, quality),
    find: (name) => describe(named.get(name)),
  };
}

Object.assign(globalThis, { startGame });
