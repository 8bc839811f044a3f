import { FirstPerson } from '../../../../components/first-person.ts';
import { Mesh } from '../../../../components/mesh.ts';
import { Model } from '../../../../components/model.ts';
import { Figure, LocalPlayer, Player } from '../../../../components/net.ts';
import { Text } from '../../../../components/text.ts';
import { ChildOf } from '../../../../components/transform.ts';
import type { ComponentType } from '../../../../engine/ecs/component.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { Typesetting } from '../../../text/typesetter.ts';
import { Bearing } from './bearing.ts';
import { ClipChooser } from './clip-chooser.ts';
import { spawnMannequin } from './mannequin.ts';
import { spawnNameTag, turnNameTag } from './name-tag.ts';
import { playerColor } from './player-color.ts';
import { Poser } from './poser.ts';

/** All that a client adds to one avatar so that it can be seen. None of it is the server's. */
export class Outfit {
  readonly #world: World;
  readonly #avatar: Entity;
  readonly #bearing = new Bearing();
  #poser: Poser | undefined;
  #chooser: ClipChooser | undefined;
  #tag: Entity | undefined;
  #eyeHeight = 0;

  constructor(world: World, avatar: Entity) {
    this.#world = world;
    this.#avatar = avatar;
  }

  /** Call it once a frame. */
  animate(): void {
    const [world, avatar] = [this.#world, this.#avatar];
    this.#dress();
    this.#bearing.follow(world, avatar);
    this.#poser?.pose(this.#bearing);
    this.#chooser?.play(world, avatar, this.#bearing);
    if (this.#tag) turnNameTag(world, avatar, this.#tag);
  }

  /** The next frame makes it afresh. */
  takeOff(): void {
    this.#dropMannequin();
    if (this.#tag) this.#world.despawn(this.#tag);
    this.#tag = this.#chooser = undefined;
  }

  #dress(): void {
    const [world, avatar] = [this.#world, this.#avatar];
    const eyeHeight = world.columns(FirstPerson).eyeHeight[avatar];
    if (eyeHeight !== this.#eyeHeight) this.takeOff();
    this.#eyeHeight = eyeHeight;
    if (eyeHeight === 0) return;
    const { mannequin, color, nameTag } = world.has(avatar, Figure) ? world.get(avatar, Figure) : Figure.defaults;
    const players = world.columns(Player);
    const model = this.#findOwn(avatar, Model);
    if (model !== this.#chooser?.model) this.#chooser = model && new ClipChooser(model);
    if (!(mannequin ?? !(model || this.#findOwn(avatar, Mesh)))) this.#dropMannequin();
    else this.#poser ??= new Poser(world, spawnMannequin(world, avatar, color ?? playerColor(players.id[avatar]), eyeHeight));
    if (nameTag && world.hasResource(Typesetting) && !world.has(avatar, LocalPlayer))
      this.#tag ??= spawnNameTag(world, avatar, players.name[avatar], eyeHeight);
  }

  #dropMannequin(): void {
    if (this.#poser) this.#world.despawn(this.#poser.mannequin.root);
    this.#poser = undefined;
  }

  /** Among what the level or the game gave the avatar. Writing is drawn with a mesh, and is no body. */
  #findOwn(entity: Entity, type: ComponentType): Entity | undefined {
    if (entity === this.#poser?.mannequin.root || this.#world.has(entity, Text)) return undefined;
    if (this.#world.has(entity, type)) return entity;
    for (const child of this.#world.sources(entity, ChildOf)) {
      const found = this.#findOwn(child, type);
      if (found) return found;
    }
    return undefined;
  }
}
