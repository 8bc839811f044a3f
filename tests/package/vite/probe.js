// Uses each part of the engine that is fetched on demand, and draws nothing.
import {
  App,
  Collider,
  corePlugins,
  Mesh,
  modelPlugin,
  openLevel,
  physicsPlugin,
  preload,
  query,
  RigidBody,
  Transform,
  webFiles,
} from 'transom-engine';

export async function probe(base) {
  try {
    const app = await new App().addPlugins(corePlugins, webFiles({ base }), physicsPlugin, modelPlugin);
    const { world } = app;
    for (const file of ['draco.glb', 'meshopt.glb']) await openLevel(app, file);
    const meshes = world.query(query(Mesh)).length;
    const { asset } = await preload(world, 'picture', 'slope.ktx2');
    const ball = world.spawn(Transform({ position: [50, 0, 0] }), Collider({ shape: 'sphere' }), RigidBody);
    for (let step = 0; step < 60; step++) app.update();
    return { meshes, pictureWidth: asset.width, metresFallen: Math.round(-world.get(ball, Transform).position[1]) };
  } catch (error) {
    return error.message;
  }
}
