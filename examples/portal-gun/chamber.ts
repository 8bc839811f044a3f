// What is only for show. level.json has the solid parts: a deck at +Z, a ledge at -Z, and a pit between them.
import {
  type Bundle,
  ChildOf,
  type Color,
  component,
  type Entity,
  Interior,
  Material,
  Mesh,
  PointLight,
  pitch,
  type Quat,
  query,
  Transform,
  type Vec3,
  type World,
  yaw,
} from 'transom-engine';
import { tile } from './panels.ts';

/** Dresses a box of half a metre. */
export const Cube = component('gun:Cube');

const Chambers = query(Interior);
const Cubes = query(Cube);
const SIDES = [-1, 1];
const DECK = { top: 9, edge: 8 };
const LEDGE = { top: 10.5, edge: 1.5 };
const WALL: Color[] = ['#465058', '#3e4850', '#4c565e'];
const FLOOR: Color[] = ['#687078', '#606870'];
const LAMPLIGHT = '#e8f4ff';
const GOAL = '#58f0a0';

/** Spawns a child of some one entity. */
type Put = (position: Vec3, ...components: Bundle[]) => Entity;

export function decorateChamber(world: World): void {
  const [chamber] = world.query(Chambers);
  if (!chamber) return;
  const put = putOn(world, chamber);
  cladWalls(world, chamber);
  hangLamps(put);
  markEdge(put, DECK.top, DECK.edge + 0.15);
  markEdge(put, LEDGE.top, LEDGE.edge - 0.15);
  buildExit(put);
}

export function decorateCubes(world: World): void {
  for (const cube of world.query(Cubes)) {
    const put = putOn(world, cube);
    const corners = SIDES.flatMap((x) => SIDES.flatMap((y) => SIDES.map((z): Vec3 => [x * 0.18, y * 0.18, z * 0.18])));
    for (const corner of corners) put(corner, Mesh({ size: [0.16, 0.16, 0.16] }), Material({ color: '#e8ecec' }));
    put([0, 0, 0], ...glowing([0.51, 0.12, 0.12], GOAL));
    put([0, 0, 0], ...glowing([0.12, 0.51, 0.12], GOAL));
    put([0, 0, 0], ...glowing([0.12, 0.12, 0.51], GOAL));
  }
}

function cladWalls(world: World, chamber: Entity): void {
  function clad(position: Vec3, rotation: Quat, width: number, height: number, shades: Color[]): void {
    const face = world.spawn(ChildOf(chamber), Transform({ position, rotation }));
    tile(world, face, { width, height, side: 2, shades });
  }
  for (const side of SIDES) clad([side * 5, 9, 0], yaw((-side * Math.PI) / 2), 24, 18, WALL);
  clad([0, 13.5, 12], yaw(Math.PI), 10, 9, WALL);
  clad([0, 14.25, -12], yaw(0), 10, 7.5, WALL);
  clad([0, 18, 0], pitch(Math.PI / 2), 10, 24, WALL);
  clad([0, DECK.top / 2, DECK.edge], yaw(Math.PI), 10, DECK.top, WALL);
  clad([0, LEDGE.top / 2, LEDGE.edge], yaw(0), 10, LEDGE.top, WALL);
  clad([0, DECK.top, 10], pitch(-Math.PI / 2), 10, 4, FLOOR);
  clad([0, LEDGE.top, -5.25], pitch(-Math.PI / 2), 10, 13.5, FLOOR);
}

function hangLamps(put: Put): void {
  for (const z of [-8, 0, 8]) {
    put([0, 17.95, z], ...glowing([5, 0.1, 0.6], LAMPLIGHT));
    put([0, 15.5, z], PointLight({ color: LAMPLIGHT, intensity: 55, range: 18 }));
  }
  for (const side of SIDES) {
    put([side * 4.97, 14, 0], ...glowing([0.06, 0.1, 24], LAMPLIGHT));
    put([side * 4.97, 5, 4.75], ...glowing([0.06, 7, 0.14], LAMPLIGHT));
  }
  put([0, 4.5, 4.75], PointLight({ color: LAMPLIGHT, intensity: 30, range: 12 }));
}

function markEdge(put: Put, top: number, z: number): void {
  for (let stripe = 0; stripe < 25; stripe++) {
    put([stripe * 0.4 - 4.8, top - 0.14, z], Mesh({ size: [0.4, 0.3, 0.32] }), Material({ color: stripe % 2 ? '#202428' : '#f0c020' }));
  }
}

function buildExit(put: Put): void {
  put([0, LEDGE.top + 1.6, -11.98], Mesh({ size: [2.4, 3.2, 0.04] }), Material({ color: '#14282c' }));
  put([0, LEDGE.top + 3.2, -11.95], ...glowing([2.55, 0.15, 0.1], GOAL));
  for (const side of SIDES) put([side * 1.2, LEDGE.top + 1.6, -11.95], ...glowing([0.15, 3.2, 0.1], GOAL));
  for (let z = 0; z > -12; z--) put([0, LEDGE.top, z], ...glowing([0.12, 0.02, 0.4], GOAL));
  put([0, LEDGE.top + 2, -10.5], PointLight({ color: GOAL, intensity: 14, range: 9 }));
}

function glowing(size: Vec3, color: Color): Bundle[] {
  return [Mesh({ size }), Material({ color, unlit: true })];
}

function putOn(world: World, parent: Entity): Put {
  return (position: Vec3, ...components: Bundle[]): Entity => world.spawn(ChildOf(parent), Transform({ position }), ...components);
}
