import { signal } from '@preact/signals';
import { Camera } from '../../../../components/camera.ts';
import { Unsaved } from '../../../../components/level.ts';
import { Room } from '../../../../components/room.ts';
import type { Entity, EntityHandle } from '../../../../engine/ecs/entity.ts';
import { query } from '../../../../engine/ecs/query.ts';
import { Plan } from '../../../../systems/portals/plan.ts';
import { teleport } from '../../../../systems/transform/teleport.ts';
import type { EntryId } from '../../document/entry.ts';
import type { Editor } from '../../editor.ts';
import { type Address, addressOf, entityAt } from '../address.ts';
import { meshesIn } from '../picking/hit-meshes.ts';
import { firstView, gameCameraOf } from './framing.ts';
import { FOV_Y, FreeCamera, rotationOf, type Viewpoint } from './free-camera.ts';

/** Where the free camera is, as plain data that outlasts the page. The room goes by its name and, in a model, its node. */
export interface Bookmark extends Omit<Viewpoint, 'room'> {
  readonly room?: string;
  readonly node?: string;
}

const Rooms = query(Room);

/** Keeps the free camera in a room that exists, and an entity at it for the renderer to draw from. */
export class CameraRig {
  readonly camera: FreeCamera;
  /** Nothing for the default room, or for one that is not an entry. */
  readonly room = signal<EntryId | undefined>(undefined);
  readonly #editor: Editor;
  #entity: EntityHandle | undefined;
  /** What the entity was last given. */
  #shown: Viewpoint | undefined;
  #home: { readonly handle: EntityHandle; readonly address: Address | undefined } | undefined;
  #isPlaced = false;
  #roomCount = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.camera = new FreeCamera(editor.world);
  }

  get bookmark(): Bookmark {
    const address = this.#home?.address;
    return { ...this.camera.viewpoint, room: address && this.#editor.document.peek().entry(address.id)?.key, node: address?.node };
  }

  /** It stays where it is if the room has gone. */
  goToBookmark({ room: name, node, ...viewpoint }: Bookmark): void {
    const entry = this.#editor.document.peek().meant(name);
    const room = entry && entityAt(this.#editor, { id: entry.id, node });
    if (room || name === undefined) this.goTo({ ...viewpoint, room: room ?? null });
  }

  goTo(viewpoint: Viewpoint): void {
    this.camera.viewpoint = viewpoint;
    this.#isPlaced = true;
    this.#noteRoom();
  }

  /** Call it each frame, once transforms are current and before views are planned. It says whether the entity has moved. */
  show(): boolean {
    const { world } = this.#editor;
    this.#findRoom();
    const { viewpoint } = this.camera;
    if (!this.#entity?.entity) [this.#entity, this.#shown] = [world.handle(world.spawn(Camera, Unsaved)), undefined];
    const entity = this.#entity.entity as Entity;
    world.resource(Plan).soleCamera = entity;
    if (viewpoint === this.#shown) return false;
    const [x, y, z] = Array.from(viewpoint.position);
    teleport(world, entity, { room: viewpoint.room, position: [x, y, z], rotation: rotationOf(viewpoint) });
    this.#shown = viewpoint;
    this.matchGameCamera();
    return true;
  }

  /** The game is to find no camera but its own. */
  hide(): void {
    const { world } = this.#editor;
    if (this.#entity?.entity) world.despawn(this.#entity.entity);
    world.resource(Plan).soleCamera = null;
  }

  /** So that the level has the exposure and the effects that a player will see. */
  matchGameCamera(): void {
    const { world } = this.#editor;
    const [game, entity, { size }] = [gameCameraOf(world), this.#entity?.entity, this.camera.viewpoint];
    const { exposure, toneMapping, bloom, ambientOcclusion, occlusionRadius } = game ? world.get(game, Camera) : Camera.defaults;
    const lens = { fovY: FOV_Y, near: Camera.defaults.near * size, occlusionRadius: occlusionRadius * size };
    if (entity) world.set(entity, Camera, { ...lens, exposure, toneMapping, bloom, ambientOcclusion });
  }

  #findRoom(): void {
    const { world } = this.#editor;
    const { viewpoint } = this.camera;
    const isFirstRoom = this.#roomCount === 0 && world.query(Rooms).length > 0;
    this.#roomCount = world.query(Rooms).length;
    const home = this.#home?.handle.entity ?? (this.#home?.address && entityAt(this.#editor, this.#home.address));
    const room = this.#home && !this.#home.handle.entity ? home : viewpoint.room;
    const isLost = room === undefined || (room === null ? isFirstRoom && meshesIn(world, null).length === 0 : !world.has(room, Room));
    if (isLost || !this.#isPlaced) this.goTo(firstView(world));
    else this.goTo(room === viewpoint.room ? viewpoint : { ...viewpoint, room });
  }

  #noteRoom(): void {
    const { room } = this.camera.viewpoint;
    const address = addressOf(this.#editor, room);
    this.#home = room ? { handle: this.#editor.world.handle(room), address } : undefined;
    this.room.value = address?.node === undefined ? address?.id : undefined;
  }
}
