// Runs beside a game, in a page or a worker, and lets tests step it and look at it.
import { FirstPerson, loadLevel, Name, query, RigidBody, roomOf, Screen, Stats, Time, Transform } from 'transom-engine';

const Players = query(FirstPerson);
const Named = query(Name);

/** `target` has the `canvas` that the game draws on. */
export function probe(app, target) {
  const { world } = app;
  const named = (name) => [...world.query(Named)].find((entity) => world.get(entity, Name).value === name);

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
  function pixels(left = 0, top = 0) {
    const [width, height] = [target.canvas.width - left, target.canvas.height - top];
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    copy.drawImage(target.canvas, -left, -top);
    return new Uint8Array(copy.getImageData(0, 0, width, height).data);
  }

  function shoot(seconds) {
    app.update(seconds);
    return { ...state(), pixels: pixels() };
  }

  /** Takes away every room, with all that is in it, and loads a level in their place. */
  function replace(level) {
    for (const entity of world.query(query(Transform))) world.despawn(entity);
    for (const entity of world.query(Named)) world.despawn(entity);
    loadLevel(world, level);
    app.update(0);
  }

  return { app, world, named, describe, state, pixels, shoot, replace, find: (name) => describe(named(name)) };
}
