import { Sky } from '../../../components/room.ts';
import type { Picture } from '../../../engine/assets/picture.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import { changed, query } from '../../../engine/ecs/query.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { BoundGroup, fragmentLayout } from '../../../engine/gpu/bound-group.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { CountedStore, type Shareable } from '../counted-store.ts';
import { Gpu } from '../gpu.ts';
import { claimPicture, Pictures, usablePicture } from '../pictures/pictures.ts';
import { Targets } from '../targets.ts';
import { Environments } from './environment.ts';
import { gradientPicture } from './gradient.ts';

/** A panorama and the light that it gives, as one bind group. */
interface GpuSky extends Shareable {
  readonly group: GPUBindGroup;
}

const EditedSkies = query(Sky, changed(Sky));

export function uploadSkies(world: World): void {
  const skies = world.resource(Skies);
  for (const room of world.removed(Sky)) skies.put(room, undefined);
  for (const room of world.query(EditedSkies).entities) skies.put(room, skyPictureOf(world, room));
}

export function skyPictureOf(world: World, room: Entity): Picture | undefined {
  const { image, zenith, horizon, ground } = world.get(room, Sky);
  return image ? usablePicture(world, room, 'Sky.image', image) : gradientPicture(zenith, horizon, ground);
}

/** Each room's sky. Those that have the same picture share it. */
export class SkyIndex {
  readonly layout: GPUBindGroupLayout;
  readonly store = new CountedStore<GpuSky>();
  readonly #world: World;
  readonly #byRoom = new Map<Entity, GpuSky>();
  readonly #none: GPUBindGroup;

  constructor(world: World) {
    const { device, smooth } = world.resource(Gpu);
    const label = 'sky';
    this.#world = world;
    this.layout = fragmentLayout(device, label, [{ texture: {} }, { texture: { viewDimension: 'cube' } }, { sampler: {} }]);
    const blackCube = device.createTexture({ label, size: [1, 1, 6], format: 'r8unorm', usage: GPUTextureUsage.TEXTURE_BINDING });
    this.#none = this.#bind(world.resource(Targets).blank, blackCube, smooth);
  }

  /** Not while its picture is on the way. */
  has(room: Entity): boolean {
    return this.#byRoom.has(room);
  }

  groupOf(room: Entity | null): GPUBindGroup {
    return (room !== null && this.#byRoom.get(room)?.group) || this.#none;
  }

  put(room: Entity, picture: Picture | undefined): void {
    const former = this.#byRoom.get(room);
    if (former) this.store.release(former);
    if (picture) this.#byRoom.set(room, this.claim(picture));
    else this.#byRoom.delete(room);
  }

  claim(picture: Picture): GpuSky {
    return this.store.claim(picture.key, () => this.#create(picture));
  }

  #create(picture: Picture): GpuSky {
    const environments = this.#world.resource(Environments);
    const panorama = claimPicture(this.#world, picture, 'srgb');
    const cube = environments.make(panorama.view, picture.width);
    const destroy = (): void => {
      cube.destroy();
      this.#world.resource(Pictures).release(panorama);
    };
    // Six faces of 8-byte texels, and a third as much again for the levels.
    return { key: picture.key, bytes: 64 * cube.width ** 2, group: this.#bind(panorama.view, cube, environments.sampler), destroy };
  }

  #bind(panorama: GPUTextureView, cube: GPUTexture, sampler: GPUSampler): GPUBindGroup {
    const faces = cube.createView({ label: 'sky', dimension: 'cube' });
    return new BoundGroup(this.#world.resource(Gpu).device, this.layout).set(0, panorama).set(1, faces).set(2, sampler).group;
  }
}

export const Skies = deviceResource('Skies', (world) => new SkyIndex(world));
