import { Material, type TextureMap } from '../../components/material.ts';
import { Mesh } from '../../components/mesh.ts';
import { PartOf } from '../../components/room.ts';
import { Text } from '../../components/text.ts';
import { ChildOf, Transform } from '../../components/transform.ts';
import type { Picture } from '../../engine/assets/picture.ts';
import type { Bundle } from '../../engine/ecs/component.ts';
import type { Entity, EntityHandle } from '../../engine/ecs/entity.ts';
import { changed, query } from '../../engine/ecs/query.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { warnAbout } from '../warn-about.ts';
import type { TextValues } from './font.ts';
import { type Lettering, letteringKey, type Typeset, Typesetting } from './typesetter.ts';

export const TEXT_SHADER = 'transom:text';

/** In ems: how far in front of its plane text stands, so that it shows on a wall in that plane. */
const LIFT = 0.01;

interface Label {
  key?: string;
  typeset: Typeset;
  /** The child that draws it. */
  part?: EntityHandle;
}

const Labels = resource('Labels', () => new Map<Entity, Label>());

/** By lettering key, for texts that are still dormant. */
const SetAhead = resource('SetAhead', () => new Map<string, Typeset>());

const Rewritten = query(changed(Text));

export function buildText(world: World): void {
  const labels = world.resource(Labels);
  for (const entity of world.removed(Text)) {
    takeDown(world, labels.get(entity));
    labels.delete(entity);
  }
  const rewritten = world.query(Rewritten);
  if (rewritten.length === 0) return;
  const justSet = new Map<string, Typeset>();
  for (const entity of rewritten) update(world, entity, justSet);
}

export function prepareText(world: World, entity: Entity): (() => void) | undefined {
  const values = world.has(entity, Text) && world.get(entity, Text);
  const ahead = world.resource(SetAhead);
  if (!values || ahead.has(letteringKey(values))) return undefined;
  ahead.set(letteringKey(values), world.resource(Typesetting).set(values));
  return () => ahead.delete(letteringKey(values));
}

/** Has the text set afresh, though none of its fields has changed. */
export function setAgain(world: World, entity: Entity): void {
  const label = world.resource(Labels).get(entity);
  if (label) label.key = undefined;
  world.markChanged(entity, Text);
}

function update(world: World, entity: Entity, justSet: Map<string, Typeset>): void {
  const values = world.get(entity, Text);
  const key = letteringKey(values);
  const label = world.resource(Labels).get(entity) ?? { typeset: 'blank' };
  world.resource(Labels).set(entity, label);
  if (label.key !== key) {
    const typeset = justSet.get(key) ?? world.resource(SetAhead).get(key) ?? world.resource(Typesetting).set(values);
    if (typeset === 'too-large' && label.typeset !== typeset) warnOfSize(world, entity);
    justSet.set(key, typeset);
    Object.assign(label, { key, typeset });
  }
  if (typeof label.typeset === 'string') takeDown(world, label);
  else if (label.part?.entity) world.add(label.part.entity, partsOf(label.typeset, values));
  else label.part = world.handle(world.spawn(PartOf(entity), ChildOf(entity), partsOf(label.typeset, values)));
}

function takeDown(world: World, label: Label | undefined): void {
  if (label?.part?.entity) world.despawn(label.part.entity);
}

function partsOf({ geometry, field, emoji, parameters }: Lettering, values: TextValues): Bundle {
  const { size, color, opacity, outlineColor, unlit, doubleSided } = values;
  const maps = { occlusionMap: mapOf(field), occlusionStrength: 0, lightMap: emoji && mapOf(emoji), lightMapIntensity: 0 };
  const look = { color, opacity, emissive: outlineColor, unlit, doubleSided, roughness: 1 };
  return [
    Transform({ position: [0, 0, LIFT * size], scale: [size, size, size] }),
    Mesh({ geometry }),
    Material({ ...look, ...maps, alphaMode: 'blend', shader: TEXT_SHADER, parameters }),
  ];
}

function mapOf(image: Picture): Partial<TextureMap> {
  return { image, wrapU: 'clamp', wrapV: 'clamp' };
}

function warnOfSize(world: World, entity: Entity): void {
  const message = 'The text covers too much space for one picture, so it is not drawn.';
  warnAbout(world, entity, { code: 'text-too-large', field: 'Text.text', message, fix: 'Share it among several entities.' });
}
