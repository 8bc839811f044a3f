import { Character, CollisionStarted, component, field, query, resource, Time, Transform, type World, yaw } from 'transom-engine';

/** Something to collect. Give it a sensor, too. `spin` is in radians a second. */
export const Coin = component('game:Coin', { spin: field.number(2) }, { requires: [Transform] });

/** What the player has collected. */
export const Purse = resource('Purse', () => ({ coins: 0 }));

const Coins = query(Coin);

export function spinCoins(world: World): void {
  const { elapsed } = world.resource(Time);
  for (const coin of world.query(Coins)) world.set(coin, Transform, { rotation: yaw(elapsed * world.get(coin, Coin).spin) });
}

export function collectCoins(world: World): void {
  for (const { a, b } of world.read(CollisionStarted)) {
    const [coin, other] = world.has(a, Coin) ? [a, b] : [b, a];
    if (!world.has(coin, Coin) || !world.has(other, Character)) continue;
    world.despawn(coin);
    world.resource(Purse).coins++;
  }
}
