// A level's `nodes` changes what a model's file gives: { "placed/crate": { "Transform": { ... }, "Collider": null }, "placed/lid": null }.
import { Unregistered } from '../../components/level.ts';
import { Amendment } from '../../components/model.ts';
import { NAMESPACED } from '../../engine/app/registry.ts';
import { type ComponentType, componentValue } from '../../engine/ecs/component.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { mapLeaves, refersToEntity } from '../../engine/ecs/map-leaves.ts';
import { invalidValue, isRecord, parseFields, type Values } from '../../engine/ecs/schema.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { Fault } from '../../engine/error.ts';
import { type Draft, type Finder, resolveIn } from './draft.ts';
import type { Findings } from './findings.ts';
import type { Names } from './names.ts';
import type { ComponentReader } from './read-entities.ts';

export class NodeEntry {
  readonly node: Draft;
  /** As the file has it. `null` leaves the node out. */
  readonly json: Values | null;
  /** Only the fields that the file gives, inside structs too, or `null` for one that is removed. */
  readonly components = new Map<ComponentType, Values | null>();

  constructor(node: Draft, json: Values | null) {
    this.node = node;
    this.json = json;
  }

  /** Leaves word on the node, or on what stands in for it, for when its model is next placed. */
  leaveIn(world: World, find: Finder, isSaved: boolean): void {
    const held = (type: ComponentType, values: Values): Values =>
      mapLeaves(type.fields, resolveIn(world, find, type, values), '', (value, field) =>
        refersToEntity(field) ? world.handle(value as Entity) : value,
      );
    const changes = new Map(Array.from(this.components, ([type, values]) => [type, values && held(type, values)]));
    world.add(this.node.entityIn(world, find), componentValue(Amendment, { changes: this.json && changes, isSaved }));
  }
}

export function readNodes(table: Values, reader: ComponentReader, names: Names, findings: Findings): NodeEntry[] {
  return Object.entries(table).flatMap(([name, json]) => {
    const faults: Fault[] = [];
    const node = names.resolve(name, '', faults);
    if (node && node.owner === node) faults.push(invalidValue('', name, 'a node of a model, as "placed/node"'));
    if (json !== null && !isRecord(json)) faults.push(invalidValue('', json, 'an object of components, or null'));
    const entry = faults.length === 0 ? new NodeEntry(node as Draft, json as Values | null) : undefined;
    if (entry) readChanges(entry, reader, faults);
    for (const fault of faults) findings.error({ ...fault, field: ['nodes', name, fault.field].filter(Boolean).join('.') });
    return entry ?? [];
  });
}

function readChanges({ json, components }: NodeEntry, reader: ComponentReader, faults: Fault[]): void {
  const kept: { name: string; json: string }[] = [];
  for (const [key, written] of Object.entries(json ?? {})) {
    const type = reader.declared.get(key);
    if (type) components.set(type, written === null ? null : readChange(type, written, reader, faults));
    else if (NAMESPACED.test(key)) kept.push({ name: key, json: JSON.stringify(written) });
    else faults.push(reader.unknown(key));
  }
  if (kept.length > 0) components.set(Unregistered, { components: kept });
}

/** Parsing would fill in the rest of a struct, so it only checks. */
function readChange(type: ComponentType, written: unknown, reader: ComponentReader, faults: Fault[]): Values {
  const input = (type.kind === 'relation' ? { target: written } : written) as Values;
  const known = faults.length;
  parseFields(reader.fieldsOf(type), input, type.name, faults);
  return faults.length > known ? {} : mapLeaves(type.fields, input, type.name, (leaf, field) => reader.parseLeaf(field, leaf));
}
