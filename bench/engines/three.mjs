// Portals as they are usually made in three.js: each view is drawn into a screen-sized target, which its door then shows.
import { screenUV, texture } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { ImageSurface } from 'transom-engine/node';
import { BACKGROUND, STEP } from './settings.mjs';
import { buildRooms, placed } from './three-rooms.mjs';
import { ViewPlanner } from './three-views.mjs';

/** With `isScissored`, each view draws only the rectangle through which it is seen. */
export async function three(device, scene, { size, samples, isScissored = false }) {
  const surface = new ImageSurface(device, size);
  const renderer = await openRenderer(device, surface, size, samples);
  const rooms = buildRooms(scene);
  const planner = new ViewPlanner(scene, size.width / size.height);
  const targets = Array.from(
    { length: scene.views },
    () => new THREE.RenderTarget(size.width, size.height, { type: THREE.HalfFloatType, samples }),
  );
  const blank = Object.assign(
    new THREE.DataTexture(Uint8Array.from([1, 3, 5].map((at) => Number.parseInt(BACKGROUND.slice(at, at + 2), 16)).concat(255))),
    { colorSpace: THREE.SRGBColorSpace, needsUpdate: true },
  );
  for (const [i, doors] of planner.doors.entries()) for (const door of doors) door.shown = addPane(rooms[i].scene, door, blank);
  let views = [];

  function draw(view) {
    for (const child of view.children) draw(child);
    for (const door of planner.doors[view.room])
      door.shown.value = view.children.find((child) => child.door === door)?.target.texture ?? blank;
    if (isScissored && view.target) scissor(view);
    renderer.setScissorTest(isScissored && view.target !== null);
    renderer.setRenderTarget(view.target);
    renderer.render(rooms[view.room].scene, view.camera);
  }

  function frame() {
    tick();
    for (const room of rooms) animate(room);
    views = planner.plan();
    for (const [i, view] of views.entries()) view.target = i > 0 ? targets[i] : null;
    draw(views[0]);
  }

  const dispose = () => [...targets, renderer, { dispose: () => surface.destroy() }].map((holder) => holder.dispose());
  return { views: () => views.length, frame, read: () => surface.read(), dispose };
}

/** The renderer counts frames by these, and updates skeletons once in each. */
const animationFrames = [];

function tick() {
  for (const callback of animationFrames.splice(0)) callback(performance.now());
}

async function openRenderer(device, surface, { width, height }, samples) {
  globalThis.self ??= { requestAnimationFrame: (callback) => animationFrames.push(callback), cancelAnimationFrame() {} };
  globalThis.navigator ??= {};
  navigator.gpu ??= { getPreferredCanvasFormat: () => surface.format };
  const context = { configure() {}, unconfigure() {}, getCurrentTexture: () => surface.getCurrentTexture() };
  const canvas = { width, height, style: {}, getContext: () => context, addEventListener() {}, removeEventListener() {} };
  const renderer = new THREE.WebGPURenderer({ canvas, context, device, antialias: samples > 1, alpha: false });
  renderer.setSize(width, height, false);
  renderer.shadowMap.enabled = true;
  return renderer.init();
}

function addPane(scene, door, blank) {
  const shown = texture(blank, screenUV);
  const material = new THREE.MeshBasicNodeMaterial({ colorNode: shown });
  scene.add(placed(new THREE.Mesh(new THREE.PlaneGeometry(door.width, door.height), material), door));
  return shown;
}

function animate({ scene, mixers, shadows }) {
  if (mixers.length === 0) return;
  for (const mixer of mixers) mixer.update(STEP);
  for (const shadow of shadows) shadow.needsUpdate = true;
  scene.updateMatrixWorld();
}

function scissor({ target, window: { min, max } }) {
  const [left, top] = [Math.floor(((1 + min.x) / 2) * target.width), Math.floor(((1 - max.y) / 2) * target.height)];
  target.scissor.set(left, top, Math.ceil(((1 + max.x) / 2) * target.width) - left, Math.ceil(((1 - min.y) / 2) * target.height) - top);
  target.scissorTest = true;
}
