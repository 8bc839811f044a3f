import type { Vec3 } from '../../../engine/ecs/fields.ts';
import type { Values } from '../../../engine/ecs/schema.ts';
import { combine, pitch, yaw } from '../../../engine/math/rotation.ts';
import type { EntryId } from '../document/entry.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { addEntity } from '../edits/add.ts';
import { isRoom } from '../edits/family.ts';
import { kindOf, referTo } from '../edits/names.ts';
import { tidy } from '../edits/pose.ts';
import type { Version } from '../history.ts';
import { addAt, type Spot } from '../viewport/placing/spot.ts';
import type { IconName } from './controls/icon.tsx';

export interface Preset {
  readonly title: string;
  readonly icon: IconName;
  readonly json: Values;
  readonly pose?: Values;
  /** How far its origin stands off a surface, in metres. */
  readonly clearance: number;
  /** Its +Z is turned to point out of a wall. */
  readonly hangs?: boolean;
}

const DOWN = pitch(-Math.PI / 2).map(tidy);
const SLANT = combine(yaw(0.6), pitch(-0.9)).map(tidy);
const WIRED = { color: '#e0533d' };

/** By heading. */
export const PRESETS: Readonly<Record<string, readonly Preset[]>> = {
  Things: [
    { title: 'Box', icon: 'box', clearance: 0.5, json: { Mesh: {}, Collider: {} } },
    { title: 'Sphere', icon: 'sphere', clearance: 0.5, json: { Mesh: { shape: 'sphere' }, Collider: {} } },
    {
      title: 'Physics crate',
      icon: 'box',
      clearance: 0.25,
      json: {
        name: 'crate',
        Mesh: { size: [0.5, 0.5, 0.5] },
        Material: { color: '#c58a4a' },
        Collider: { density: 100 },
        RigidBody: {},
        Traveler: {},
      },
    },
    { title: 'Text', icon: 'text', clearance: 0.01, hangs: true, json: { Text: { text: 'Text', size: 0.4, color: '#20242c' } } },
    { title: 'Empty', icon: 'entity', clearance: 0, json: {} },
  ],
  Lights: [
    { title: 'Point light', icon: 'light', clearance: 1, json: { PointLight: {} } },
    { title: 'Spot light', icon: 'light', clearance: 2, pose: { rotation: DOWN }, json: { name: 'spot', SpotLight: { shadows: true } } },
    { title: 'Sun', icon: 'sun', clearance: 2, pose: { rotation: SLANT }, json: { name: 'sun', DirectionalLight: { shadows: true } } },
  ],
  Wiring: [
    { title: 'Trigger', icon: 'trigger', clearance: 1, json: { Trigger: { size: [2, 2, 2] }, Wire: {} } },
    {
      title: 'Pressure plate',
      icon: 'trigger',
      clearance: 0.02,
      json: { name: 'plate', Trigger: { size: [1, 0.1, 1] }, Wire: { when: 'held' }, Mesh: { size: [1, 0.04, 1] }, Material: WIRED },
    },
    {
      title: 'Switch',
      icon: 'switch',
      clearance: 0.05,
      hangs: true,
      json: { Switch: {}, Wire: {}, Mesh: { size: [0.25, 0.25, 0.1] }, Material: WIRED },
    },
    { title: 'Arrival point', icon: 'arrival', clearance: 0, json: { ArrivalPoint: {} } },
  ],
  Viewers: [
    { title: 'Player', icon: 'player', clearance: 0, json: { FirstPerson: {}, Character: {}, Traveler: {} } },
    { title: 'Camera', icon: 'camera', clearance: 1.6, json: { Camera: {} } },
  ],
};

/** Each new room takes the next, so that it is plain at a glance where a portal leads. */
const ROOM_COLOURS = [
  { walls: '#d8d2c4', floor: '#8c8478' },
  { walls: '#7fb2c9', floor: '#44586a' },
  { walls: '#d9987a', floor: '#6e4a3e' },
  { walls: '#9dbf8e', floor: '#4f5f48' },
  { walls: '#b5a0d0', floor: '#574a6b' },
];

/** With walls and a lamp. The room is selected. */
export function addRoom(document: LevelDocument): Version {
  const colours = ROOM_COLOURS[document.entries.filter(isRoom).length % ROOM_COLOURS.length];
  const room = addEntity(document, { Room: {}, Interior: { size: [8, 3.5, 8], ...colours } });
  const lamp = { name: 'lamp', Transform: { position: [0, 2.6, 0] }, PointLight: { color: '#fff2dd', intensity: 12 } };
  return { ...room, document: addEntity(room.document, lamp, room.selection[0]).document };
}

/** A trigger or switch comes wired to what was `selected`, if that is an aperture or an arrival point. */
export function addPreset(document: LevelDocument, preset: Preset, spot: Spot, selected?: EntryId): Version {
  const target = document.entry(selected ?? -1);
  const kind = target && kindOf(target);
  if (!target || !preset.json.Wire || (kind !== 'aperture' && kind !== 'arrival')) return standAt(document, preset, spot);
  const [named, name] = referTo(document, target.id);
  const Wire = kind === 'arrival' ? { action: 'send', target: name } : { ...preset.json.Wire, target: name };
  return standAt(named, { ...preset, json: { ...preset.json, Wire } }, spot);
}

function standAt(document: LevelDocument, { json, pose, clearance, hangs }: Preset, spot: Spot): Version {
  const { position, normal } = spot;
  const out: Vec3 = normal ?? [0, 0, 0];
  const isWall = normal !== undefined && Math.abs(out[1]) < 0.5;
  const heading = hangs && isWall ? Math.atan2(out[0], out[2]) : 0;
  const Transform = {
    position: position.map((lane, i) => tidy(lane + out[i] * clearance)),
    ...(heading !== 0 && { rotation: yaw(heading).map(tidy) }),
    ...pose,
  };
  return addAt(document, { Transform, ...json }, spot);
}
