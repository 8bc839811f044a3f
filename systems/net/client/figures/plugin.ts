import { AnimationSystems } from '../../../../components/animation.ts';
import { FirstPerson } from '../../../../components/first-person.ts';
import { Figure, Player } from '../../../../components/net.ts';
import { TransformSystems } from '../../../../components/transform.ts';
import type { App } from '../../../../engine/app/app.ts';
import { PostUpdate } from '../../../../engine/app/frame.ts';
import type { Entity, EntityHandle } from '../../../../engine/ecs/entity.ts';
import { changed, query } from '../../../../engine/ecs/query.ts';
import { resource } from '../../../../engine/ecs/resource.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { Outfit } from './outfit.ts';

const Avatars = query(Player, FirstPerson);
const Restyled = query(Player, changed(Player, Figure));
const Outfits = resource('Outfits', () => new Map<Entity, { readonly wearer: EntityHandle; readonly outfit: Outfit }>());

/** Shows each player. A figure is its avatar's children, so portals slice it as they would any traveler. */
export function figurePlugin(app: App): void {
  app.addSystems(PostUpdate, animateFigures, { before: [AnimationSystems.Animate, TransformSystems.Propagate] });
}

function animateFigures(world: World): void {
  const outfits = world.resource(Outfits);
  for (const [avatar, { wearer, outfit }] of outfits) {
    if (wearer.entity && world.has(avatar, Player) && world.has(avatar, FirstPerson)) continue;
    if (wearer.entity) outfit.takeOff();
    outfits.delete(avatar);
  }
  for (const avatar of world.query(Restyled)) outfits.get(avatar)?.outfit.takeOff();
  for (const avatar of world.removed(Figure)) outfits.get(avatar)?.outfit.takeOff();
  for (const avatar of world.query(Avatars)) {
    if (!outfits.has(avatar)) outfits.set(avatar, { wearer: world.handle(avatar), outfit: new Outfit(world, avatar) });
    outfits.get(avatar)?.outfit.animate();
  }
}
