import { Camera } from '../../../components/camera.ts';
import { Mesh } from '../../../components/mesh.ts';
import { Amendment, ModelNode } from '../../../components/model.ts';
import { ChildOf } from '../../../components/transform.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { checkChains } from '../check-chains.ts';
import { Draft } from '../draft.ts';
import { Findings } from '../findings.ts';
import { levelComponents } from '../format.ts';
import { type FileUse, locateFiles } from '../locate-files.ts';
import { Names } from '../names.ts';
import { claimableNodes, unknownNode } from '../node-of.ts';
import { ComponentReader } from '../read-entities.ts';
import { checkTogether, checkVacancies } from '../read-level.ts';
import { amendNode, withoutAmended } from './amend-node.ts';
import type { NodeBlueprint, SceneBlueprint } from './blueprint.ts';
import { checkFacing } from './check-facing.ts';
import { readExtras } from './read-extras.ts';
import { referrersOf } from './referrers.ts';
import { standApart } from './stand-apart.ts';
import { Surroundings, type WorldReport } from './surroundings.ts';

export class NodeDraft extends Draft {
  readonly blueprint: NodeBlueprint;
  /** Its `ModelNode.key`. */
  nodeKey = '';
  amendment: typeof Amendment.defaults | undefined;
  /** Whether it, or a node below it, has triangles. */
  isSolid = false;
  /** The entity that has stood for it until now, which it is to go on being. */
  former: Entity | undefined;
  /** If it places a model of its own: the entities that stand for nodes of that one, by name. */
  readonly wards = new Map<string, Entity>();

  constructor(index: number, json: Draft['json'], blueprint: NodeBlueprint) {
    super(index, json);
    this.blueprint = blueprint;
    this.name = blueprint.name || undefined;
    for (const { type, values } of blueprint.components) this.add(type, values);
  }

  override get hasMeshes(): boolean {
    return this.isSolid || super.hasMeshes;
  }
}

/** One copy of a scene, read and checked against the world that it is to join. */
export interface Copy {
  readonly nodes: readonly NodeDraft[];
  /** Those that its extras name. */
  readonly files: readonly FileUse[];
  readonly report: WorldReport;
}

export function readCopy(world: World, model: Entity, scene: SceneBlueprint, file: string): Copy {
  const findings = new Findings();
  const types = levelComponents(world);
  const byName = new Map(types.map((type) => [type.name, type]));
  const [keys, claimed] = [keysOf(scene), claimableNodes(world, model)];
  const nodes = scene.nodes.map((node, index) => {
    const former = claimed.get(keys[index]);
    const amendment = former && world.has(former, Amendment) ? world.get(former, Amendment) : undefined;
    const json = readExtras(node.extras, byName, (fault) => findings.warn({ ...fault, index }));
    return Object.assign(new NodeDraft(index, amendment ? withoutAmended(json, amendment.changes) : json, node), {
      nodeKey: keys[index],
      amendment,
    });
  });
  const surroundings = new Surroundings(world, nodes);
  const referrers = succeed(surroundings, model, nodes, findings);

  const names = new Names(() => surroundings.named(model));
  const reader = new ComponentReader(types, names, findings);
  for (const node of nodes) names.offer(node);
  joinUp(nodes, surroundings.draftOf(model));
  for (const node of nodes) reader.read(node);
  for (const node of nodes) if (node.json[Camera.name] && !node.gives(Camera, 'active')) node.add(Camera, { active: true });
  standApart(nodes);
  const files = locateFiles(world, nodes, file, findings);
  for (const node of nodes) if (node.amendment?.changes) amendNode(node, node.amendment.changes, surroundings);

  checkChains(nodes, types, findings);
  checkTogether(nodes, nodes.some(({ amendment }) => amendment?.isSaved) ? findings.lenient : findings, referrers);
  for (const node of nodes) checkFacing(node, findings);
  const pieceCount = scene.nodes.reduce((count, { pieces }) => count + pieces.length, 0);
  checkVacancies(world, nodes, findings, pieceCount);
  return { nodes, files, report: surroundings.report(findings, file) };
}

function keysOf({ nodes }: SceneBlueprint): string[] {
  const firsts = new Map(nodes.map(({ name }, index) => [name, index] as const).reverse());
  return nodes.map(({ name }, index) => (name !== '' && firsts.get(name) === index ? name : `#${index}`));
}

/** Matches the entities that the model has to the nodes that are coming, by key. Returns whatever else refers to them. */
function succeed(surroundings: Surroundings, model: Entity, nodes: readonly NodeDraft[], findings: Findings): Draft[] {
  const { world } = surroundings;
  const byName = new Map(nodes.map((node) => [node.nodeKey, node]));
  const referrers = new Set<Entity>();
  for (const [name, entity] of claimableNodes(world, model)) {
    const node = byName.get(name);
    const references = referrersOf(world, entity, model);
    if (node) {
      node.former = entity;
      surroundings.foresee(entity, node);
      for (const [referrer] of references) referrers.add(referrer);
      continue;
    }
    const { isAwaited } = world.get(entity, ModelNode);
    const inner = isAwaited && nodes.find((other) => other.isModel && name.startsWith(`${other.nodeKey}/`));
    if (inner) {
      inner.wards.set(name.slice(`${inner.nodeKey}/`.length), entity);
      continue;
    }
    const isAskedFor = references.length === 0 && isAwaited;
    for (const [referrer, field] of isAskedFor ? [[model, 'Model.src'] as const] : references) {
      findings.error({
        ...unknownNode(
          name,
          nodes.map(({ blueprint }) => blueprint.name),
        ),
        index: surroundings.draftOf(referrer).index,
        field,
      });
    }
  }
  return Array.from(referrers, (referrer) => surroundings.draftOf(referrer));
}

function joinUp(nodes: readonly NodeDraft[], model: Draft): void {
  for (const node of nodes.toReversed()) {
    const { parent, pieces } = node.blueprint;
    node.add(ChildOf, { target: parent === undefined ? model : nodes[parent] });
    node.isSolid ||= node.has(Mesh) || pieces.length > 0;
    if (parent !== undefined) nodes[parent].isSolid ||= node.isSolid;
  }
}
