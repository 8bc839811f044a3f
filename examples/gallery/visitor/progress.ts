import { type Color, Crossed, changed, type Entity, event, InRoom, ParticleEmitter, query, Transform, type World } from 'transom-engine';
import { PartOfExhibit } from '../kit/exhibit.ts';
import { Notice } from '../kit/notice.ts';
import { exhibitOf, poseOf, Visitor } from './visitor.ts';

/** The visitor has come into a room of this exhibit. */
export const Entered = event<{ readonly number: number }>('gallery:Entered');

const NewlyArrived = query(Visitor, changed(InRoom));
const CONFETTI: Color[] = ['#ffffff', '#2547d0', '#ffc020', '#20c090'];

export function announceArrivals(world: World): void {
  for (const visitor of world.query(NewlyArrived)) world.send(Entered, { number: exhibitOf(world, visitor) });
}

/** Only the last exhibit's way out leads to the first from further off than the second. */
export function celebrateTheEnd(world: World): void {
  for (const { traveler, from, to } of world.read(Crossed)) {
    const [left, reached] = [from, to].map((room) => world.get(room as Entity, PartOfExhibit).number);
    if (!world.has(traveler, Visitor) || reached !== 1 || left <= 2) continue;
    world.send(Notice, { text: 'That was all eight, and you are back where you began.', isTriumph: true });
    const spot = [InRoom(to as Entity), Transform({ position: poseOf(world, traveler).point([0, 0, -5]) })];
    const burst = { rate: 0, bursts: [{ count: 150 }], lifetime: [3, 5], speed: [5, 12], spread: 0.7, gravity: 0.3, drag: 1.5 } as const;
    for (const [seed, color] of CONFETTI.entries())
      world.spawn(spot, ParticleEmitter({ ...burst, size: [0.06, 0.1], color, seed, despawnWhenDone: true }));
  }
}
