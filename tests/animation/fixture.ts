import { Animator, App, animationPlugin, Bone, ChildOf, clip, corePlugins, Rig, Transform, Warn } from 'transom-engine';
import { expect } from 'vitest';

export async function animationApp() {
  const app = await new App({ maxEntities: 1024 }).addPlugins(corePlugins, animationPlugin);
  const warnings = [];
  app.world.insertResource(Warn, (fault) => warnings.push(fault));
  return { app, world: app.world, warnings };
}

/** A rig with one bone, called "arm", that rests at x = 7. */
export async function oneBone(clips, animator) {
  const scene = await animationApp();
  const { app, world } = scene;
  const rig = world.spawn(Transform, Rig({ clips }), Animator(animator));
  const arm = world.spawn(ChildOf(rig), Bone({ rig, name: 'arm' }), Transform({ position: [7, 0, 0] }));
  /** Changes the animator, runs a frame and tells where along x the bone is. */
  function xAfter(seconds, change?) {
    if (change) world.set(rig, Animator, change);
    app.update(seconds);
    return world.get(arm, Transform).position[0];
  }
  return { ...scene, rig, arm, xAfter };
}

/** A clip that takes the arm evenly from one x to another. */
export const slide = (name, from, to, seconds = 1) =>
  clip({ name, channels: [{ bone: 'arm', property: 'position', times: [0, seconds], values: [from, 0, 0, to, 0, 0] }] });

/** Matches a list of numbers that has been through 32-bit floats. */
export const about = (numbers) => [...numbers].map((number) => expect.closeTo(number, 5));
