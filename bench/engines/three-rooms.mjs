// Builds a scene's description in three.js: a Scene for each room, with its boxes in one InstancedMesh.
import * as THREE from 'three/webgpu';
import { BACKGROUND, ROUGHNESS, SHADOW_SIZE, SPOT } from './settings.mjs';

export function buildRooms({ rooms }) {
  const made = new Map();
  const once = (description, make) => made.get(description) ?? made.set(description, make()).get(description);
  return rooms.map(({ ambient, things, lights, figures = [] }) => {
    const scene = new THREE.Scene();
    scene.background = new THREE.Color(BACKGROUND);
    // Matrices are brought up to date once a frame, and not for each view.
    scene.matrixWorldAutoUpdate = false;
    scene.add(new THREE.AmbientLight(ambient, Math.PI), boxesOf(things.filter(({ size }) => size)), ...lights.map(lightOf));
    for (const thing of things.filter(({ geometry }) => geometry)) {
      scene.add(
        placed(
          new THREE.Mesh(
            once(thing.geometry, () => geometryOf(thing.geometry)),
            once(thing.texels, () => materialOf(thing)),
          ),
          thing,
        ),
      );
    }
    const mixers = figures.map((figure) => addFigure(scene, figure, once));
    const shadows = scene.children.filter((child) => child.isLight && child.castShadow).map(({ shadow }) => shadow);
    scene.updateMatrixWorld();
    return { scene, mixers, shadows };
  });
}

export function placed(object, { position = [0, 0, 0], rotation = [0, 0, 0, 1] }) {
  object.position.fromArray(position);
  object.quaternion.fromArray(rotation);
  object.updateMatrixWorld();
  return object;
}

function boxesOf(boxes) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), materialOf({ color: '#ffffff' }), boxes.length);
  for (const [i, { position, size, color }] of boxes.entries()) {
    mesh.setMatrixAt(i, new THREE.Matrix4().makeScale(...size).setPosition(...position));
    mesh.setColorAt(i, new THREE.Color(color));
  }
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

function geometryOf({ positions, normals, uvs, indices, joints, weights }) {
  const geometry = new THREE.BufferGeometry().setIndex(indices);
  const lists = { position: [positions, 3], normal: [normals, 3], uv: [uvs, 2], ...(weights && { skinWeight: [weights, 4] }) };
  for (const [name, [list, lanes]] of Object.entries(lists)) geometry.setAttribute(name, new THREE.Float32BufferAttribute(list, lanes));
  return joints ? geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4)) : geometry;
}

function materialOf({ color, roughness = ROUGHNESS, texels }) {
  const material = new THREE.MeshStandardMaterial({ color, roughness });
  if (!texels) return material;
  const filters = { minFilter: THREE.LinearMipmapLinearFilter, magFilter: THREE.LinearFilter, anisotropy: 16, generateMipmaps: true };
  material.map = Object.assign(new THREE.DataTexture(texels, 16, 16), filters, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
  return material;
}

function lightOf(description) {
  const { type, color, intensity, shadows = false } = description;
  if (type === 'point') return placed(new THREE.PointLight(color, intensity), description);
  const penumbra = 1 - SPOT.innerAngle / SPOT.outerAngle;
  const light =
    type === 'sun' ? new THREE.DirectionalLight(color, intensity) : new THREE.SpotLight(color, intensity, 0, SPOT.outerAngle, penumbra);
  light.add(light.target).target.position.set(0, 0, -1);
  light.castShadow = shadows;
  light.shadow.mapSize.set(SHADOW_SIZE, SHADOW_SIZE);
  // Likewise shadows.
  Object.assign(light.shadow, { autoUpdate: false, normalBias: 0.02 });
  return placed(light, description);
}

function addFigure(scene, figure, once) {
  const { kind, color, time } = figure;
  const mesh = new THREE.SkinnedMesh(
    once(kind.geometry, () => geometryOf(kind.geometry)),
    once(kind, () => materialOf({ color })),
  );
  const bones = Array.from({ length: kind.bones }, (_, i) => Object.assign(new THREE.Bone(), { name: `bone${i}` }));
  for (const [i, bone] of bones.entries()) (bones[i - 1] ?? mesh).add(placed(bone, { position: [0, i > 0 ? kind.gap : 0, 0] }));
  scene.add(Object.assign(placed(mesh, figure), { castShadow: true, receiveShadow: true }));
  mesh.bind(new THREE.Skeleton(bones));
  const tracks = bones.map(({ name }) => new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, kind.sway.times, kind.sway.values));
  const mixer = new THREE.AnimationMixer(mesh);
  mixer.clipAction(new THREE.AnimationClip('Sway', -1, tracks)).play();
  return mixer.update(time);
}
