import type { Document, Mesh as GltfMesh, Material, Node, Scene } from '@gltf-transform/core';
import { Mesh } from '../../../components/mesh.ts';
import { Transform } from '../../../components/transform.ts';
import { keyOf } from '../../../engine/assets/asset.ts';
import type { LoadContext } from '../../../engine/assets/loader.ts';
import type { Picture } from '../../../engine/assets/picture.ts';
import type { ComponentValue } from '../../../engine/ecs/component.ts';
import type { Blueprint, NodeBlueprint, SceneBlueprint } from '../../levels/placing/blueprint.ts';
import { readDocument } from './read-document.ts';
import { readGeometry } from './read-geometry.ts';
import { defaultMaterial, type ReadMaterial, readMaterial } from './read-material.ts';
import { extrasOf, readNode, type Stock } from './read-node.ts';
import { readRig } from './read-rig.ts';
import { labelOf, reading } from './refusals.ts';

/** The loader of .glb and .gltf files. */
export async function loadGltf(bytes: Uint8Array, context: LoadContext): Promise<Blueprint> {
  const read = await readDocument(bytes, context);
  const root = read.document.getRoot();
  const used = new Set(root.listMeshes().flatMap((mesh) => mesh.listPrimitives().flatMap((primitive) => primitive.getMaterial() ?? [])));
  const materials = new Map(
    await Promise.all(Array.from(used, async (source) => [source, await readMaterial(source, read, context)] as const)),
  );
  context.signal.throwIfAborted();

  const meshes = new Map(root.listMeshes().map((mesh) => [mesh, reading(labelOf('mesh', mesh), () => readMesh(mesh, materials, context))]));
  const stock = { ...readRig(root), meshes, context };
  const sources = root.listScenes().length > 0 ? root.listScenes() : [improviseScene(read.document)];
  const scenes = sources.map((scene) => readScene(scene, stock));
  const defaultScene = scenes[sources.indexOf(root.getDefaultScene() ?? sources[0])];
  const key = keyOf(new TextEncoder().encode([context.path, read.key, ...pictureKeysOf(materials.values())].join()));
  return Object.freeze({ kind: 'model', key, path: context.path, clips: stock.clips, scenes, defaultScene });
}

function readMesh(mesh: GltfMesh, materials: ReadonlyMap<Material | null, ReadMaterial>, context: LoadContext): ComponentValue[][] {
  const primitives = mesh.listPrimitives().flatMap((primitive) => {
    const { material, uvSets } = materials.get(primitive.getMaterial()) ?? defaultMaterial();
    const geometry = readGeometry(primitive, uvSets);
    return geometry ? [[Mesh({ geometry }), material]] : [];
  });
  if (primitives.length < mesh.listPrimitives().length) {
    const message = `The points and lines of ${labelOf('mesh', mesh)} are left out: only triangles are drawn.`;
    context.warn({ code: 'not-triangles', message, fix: 'Give them faces, or export without loose points and edges.' });
  }
  return primitives;
}

/** A file with no scene shows every node or, with none of those either, every mesh. */
function improviseScene(document: Document): Scene {
  const root = document.getRoot();
  if (root.listNodes().length === 0) for (const mesh of root.listMeshes()) document.createNode(mesh.getName()).setMesh(mesh);
  const scene = document.createScene();
  for (const node of root.listNodes()) if (!node.getParentNode()) scene.addChild(node);
  return scene;
}

/** Lists the nodes depth first, as an outliner does. A scene with extras of its own is a node above all the others. */
function readScene(scene: Scene, stock: Stock): SceneBlueprint {
  const name = scene.getName().normalize();
  const extras = extrasOf(scene);
  const nodes: NodeBlueprint[] = extras.length > 0 ? [{ name: '', parent: undefined, components: [Transform()], pieces: [], extras }] : [];
  const waiting: [Node, number | undefined][] = [];
  const queueChildren = (owner: Scene | Node): void => {
    for (const child of owner.listChildren().toReversed()) waiting.push([child, nodes.length > 0 ? nodes.length - 1 : undefined]);
  };
  queueChildren(scene);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, parent] = next;
    nodes.push({ ...reading(labelOf('node', node), () => readNode(node, stock)), parent });
    queueChildren(node);
  }
  return { name, nodes };
}

function pictureKeysOf(materials: Iterable<ReadMaterial>): string[] {
  const values = [...materials].flatMap(({ material }) => Object.values(material.values));
  return values.flatMap((value) => (value as { image?: Picture } | null)?.image?.key ?? []);
}
