// Plans the views of the three.js peer by Transom's rule: the largest on the screen first, until the budget ends.
import * as THREE from 'three/webgpu';
import TinyQueue from 'tinyqueue';
import { LENS } from './settings.mjs';
import { placed } from './three-rooms.mjs';

const HALF_TURN = new THREE.Matrix4().makeRotationY(Math.PI);
const WHOLE_SCREEN = new THREE.Box2(new THREE.Vector2(-1, -1), new THREE.Vector2(1, 1));

export class ViewPlanner {
  #pool = [];
  #count = 0;
  #rim = [0, 1, 2, 3].map(() => new THREE.Vector3());
  #point = new THREE.Vector3();
  #plane = new THREE.Plane();

  constructor({ rooms, camera, views }, aspect) {
    this.budget = views;
    this.lens = placed(new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(LENS.fovY), aspect, LENS.near, 1e5), camera);
    this.lens.coordinateSystem = THREE.WebGPUCoordinateSystem;
    this.lens.updateProjectionMatrix();
    this.doors = rooms.map(({ doors }) => doors.map((door) => ({ ...door, pose: placed(new THREE.Object3D(), door).matrixWorld })));
    for (const door of this.doors.flat()) {
      const exit = this.doors[door.to[0]][door.to[1]].pose;
      door.through = exit.clone().multiply(HALF_TURN).multiply(door.pose.clone().invert());
      [door.plane, door.exitPlane] = [door.pose, exit].map((pose) => new THREE.Plane(new THREE.Vector3(0, 0, 1)).applyMatrix4(pose));
    }
  }

  /** The views that are granted, the camera's own first. Each lists those that it sees. */
  plan() {
    this.#count = 0;
    const root = Object.assign(this.#nextView(), { room: 0, door: null });
    root.window.copy(WHOLE_SCREEN);
    this.#aim(root, root.camera.matrixWorld.copy(this.lens.matrixWorld));
    const waiting = new TinyQueue([root], (a, b) => b.area - a.area);
    const granted = [];
    while (waiting.length > 0 && granted.length < this.budget) {
      const view = waiting.pop();
      if (granted.push(view) > 1) view.parent.children.push(view);
      for (const door of this.doors[view.room]) this.#look(view, door, waiting);
    }
    return granted;
  }

  #nextView() {
    this.#pool[this.#count] ??= {
      camera: Object.assign(this.lens.clone(), { matrixWorldAutoUpdate: false }),
      window: new THREE.Box2(),
      children: [],
    };
    this.#pool[this.#count].children.length = 0;
    return this.#pool[this.#count++];
  }

  #look(parent, door, waiting) {
    if (door.plane.distanceToPoint(this.#point.setFromMatrixPosition(parent.camera.matrixWorld)) <= 0) return;
    const view = Object.assign(this.#nextView(), { parent, door, room: door.to[0] });
    const { min, max } = this.#project(parent.camera, door, view.window).intersect(parent.window);
    view.area = (max.x - min.x) * (max.y - min.y);
    if (view.window.isEmpty()) this.#count--;
    else waiting.push(this.#aim(view, view.camera.matrixWorld.multiplyMatrices(door.through, parent.camera.matrixWorld)));
  }

  /** The rectangle round as much of the door as is beyond the near plane. */
  #project(camera, { width, height, pose }, window) {
    const rim = this.#rim;
    for (const [i, corner] of rim.entries()) {
      corner
        .set((i === 1 || i === 2 ? 0.5 : -0.5) * width, (i < 2 ? 0.5 : -0.5) * height, 0)
        .applyMatrix4(pose)
        .applyMatrix4(camera.matrixWorldInverse);
    }
    window.makeEmpty();
    for (const [i, corner] of rim.entries()) {
      const next = rim[(i + 1) % 4];
      const share = (-LENS.near - corner.z) / (next.z - corner.z);
      if (corner.z < -LENS.near) window.expandByPoint(this.#point.copy(corner).applyMatrix4(this.lens.projectionMatrix));
      if (share > 0 && share < 1)
        window.expandByPoint(this.#point.lerpVectors(corner, next, share).applyMatrix4(this.lens.projectionMatrix));
    }
    return window;
  }

  /** Puts the near plane on the exit, by Lengyel's oblique projection, for a depth that runs from 0 to 1. */
  #aim(view, pose) {
    const { matrixWorldInverse, projectionMatrix, projectionMatrixInverse } = view.camera;
    matrixWorldInverse.copy(pose).invert();
    const { elements } = projectionMatrix.copy(this.lens.projectionMatrix);
    if (view.door) {
      const { normal, constant } = this.#plane.copy(view.door.exitPlane).applyMatrix4(matrixWorldInverse);
      const scale = 1 / (Math.abs(normal.x) / elements[0] + Math.abs(normal.y) / elements[5] - normal.z);
      [elements[2], elements[6], elements[10], elements[14]] = [
        normal.x * scale,
        normal.y * scale,
        normal.z * scale,
        (constant + 1e-3) * scale,
      ];
    }
    projectionMatrixInverse.copy(projectionMatrix).invert();
    return view;
  }
}
