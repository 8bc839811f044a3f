import { ParticleEmitter, particlePlugin } from 'transom-engine';
import { expect } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import * as lane from '../../systems/particles/pool.ts';
import { Swarms } from '../../systems/particles/swarm.ts';
import { cutHall, matrixOf, near, scene } from '../portals/fixture.ts';

export const STEP = 1 / 60;

/** One particle at time 0, along +Y and nowhere else. */
export const ONE = { rate: 0, bursts: [{ count: 1 }], spread: 0, lifetime: [100, 100] };

function read(data, at) {
  const vector = (start) => [...data.subarray(at + start, at + start + 3)];
  return {
    room: data[at + lane.ROOM] || null,
    position: vector(lane.POSITION),
    velocity: vector(lane.VELOCITY),
    size: data[at + lane.SIZE] * data[at + lane.SCALE],
    age: data[at + lane.AGE],
    lifetime: data[at + lane.LIFETIME],
    mark: data[at + lane.FIRST_FRAME],
  };
}

/** Adds the plugin to a scene of the portal tests, and verbs for particles. */
export async function withParticles(base) {
  const { app, world } = base;
  await app.addPlugins(particlePlugin);
  const swarms = world.resource(Swarms);
  return {
    ...base,
    swarms,
    emitter: (values, pose = {}, ...rest) => base.place(pose, ParticleEmitter(values), rest),
    run(seconds, frame = STEP) {
      for (let i = Math.round(seconds / frame); i > 0; i--) app.update(frame);
    },
    /** In an order that depends only on which births they are. */
    particles: () =>
      swarms.all
        .flatMap(({ pool }) => Array.from({ length: pool.count }, (_, i) => read(pool.data, i * lane.LANES)))
        .sort((a, b) => a.mark - b.mark),
  };
}

/** The default room, with a camera in it so that nothing sleeps. */
export async function watched() {
  const room = await withParticles(await scene());
  room.camera();
  return room;
}

/** A hall that is cut at z = 0 by a portal too wide to miss, with its far half put at `pose`, and the same hall whole. */
export async function twinHalls(pose, options = {}) {
  const cut = await withParticles(await cutHall(pose, options, { width: 200, height: 200 }));
  cut.camera({ room: cut.home, position: [0, 0, 5] });
  const back = mat4d.inverse(matrixOf(pose));
  const scale = pose.scale ?? 1;
  const uncut = ({ room, position, velocity, size, ...rest }) =>
    room === cut.far
      ? {
          ...rest,
          position: [...vec3d.transformMat4(position, back)],
          velocity: [...vec3d.transformMat4Upper3x3(velocity, back)],
          size: size / scale,
        }
      : { ...rest, position, velocity, size };
  const twin = await watched();
  return {
    cut,
    twin,
    /** Each particle is where its twin is, and in the room of that side of the cut. Returns how many are beyond it. */
    compare() {
      const wanted = twin.particles();
      expectSame(cut.particles().map(uncut), wanted);
      expect(cut.particles().map(({ room }) => room)).toEqual(wanted.map(({ position }) => (position[2] < 0 ? cut.far : cut.home)));
      return wanted.filter(({ position }) => position[2] < 0).length;
    },
  };
}

export function expectSame(particles, wanted) {
  const numbers = ({ position, velocity, size, age }) => [...position, ...velocity, size, age];
  expect(particles.length).toBe(wanted.length);
  expect(particles.flatMap(numbers)).toEqual(near(wanted.flatMap(numbers), 6));
}
