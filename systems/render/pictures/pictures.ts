import { assetOf } from '../../../components/assets.ts';
import type { Picture } from '../../../engine/assets/picture.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import type { Fault } from '../../../engine/error.ts';
import { deviceResource } from '../../../engine/gpu/device-resource.ts';
import { warnAbout } from '../../warn-about.ts';
import { CountedStore, type Shareable } from '../counted-store.ts';
import { Gpu } from '../gpu.ts';
import { Mipmaps } from './mipmaps.ts';

/** What a picture's bytes stand for. Half floats are linear either way. */
export type ColorSpace = 'srgb' | 'linear';

export interface GpuPicture extends Shareable {
  readonly view: GPUTextureView;
}

export const Pictures = deviceResource('Pictures', () => new CountedStore<GpuPicture>());

/** Every compressed format that a picture may have is in blocks of this side. */
const BLOCK_SIDE = 4;

/** The picture that an entity's field names, once it has arrived. One that this GPU cannot hold is a warning. */
export function usablePicture(world: World, entity: Entity, field: string, source: Picture | string | null): Picture | undefined {
  const picture = assetOf<Picture>(world, source);
  const problem = picture && whyUnusable(world.resource(Gpu).device, picture);
  if (!problem) return picture;
  warnAbout(world, entity, { ...problem, field });
  return undefined;
}

function whyUnusable({ limits, features }: GPUDevice, { width, height, format }: Picture): Fault | undefined {
  const most = limits.maxTextureDimension2D;
  if (Math.max(width, height) > most) {
    const message = `Its picture is ${width} x ${height}, and this GPU takes at most ${most} a side, so it is left out.`;
    return { code: 'picture-too-large', message, fix: 'Scale the picture down.' };
  }
  // A device that replaces a lost one may be of another make.
  const family = /^(bc|etc2|astc)/.exec(format)?.[0];
  if (!family || features.has(`texture-compression-${family}`)) return undefined;
  return {
    code: 'picture-format',
    message: `Its picture is ${format}, which this GPU cannot read, so it is left out.`,
    fix: 'Reload the game.',
  };
}

/** Give it back with `Pictures.release`. */
export function claimPicture(world: World, picture: Picture, space: ColorSpace): GpuPicture {
  const format = (space === 'srgb' && picture.format !== 'rgba16float' ? `${picture.format}-srgb` : picture.format) as GPUTextureFormat;
  const key = `${picture.key} ${format}`;
  return world.resource(Pictures).claim(key, () => {
    const { texture, bytes } = upload(world, picture, format);
    return { key, bytes, view: texture.createView({ label: 'picture' }), destroy: () => texture.destroy() };
  });
}

function upload(world: World, { width, height, texels }: Picture, format: GPUTextureFormat): { texture: GPUTexture; bytes: number } {
  const { device } = world.resource(Gpu);
  const levels = 'length' in texels ? texels : [];
  const block = format.startsWith('rgba') ? 1 : BLOCK_SIDE;
  const needsMipmaps = block === 1 && levels.length <= 1;
  const texture = device.createTexture({
    label: 'picture',
    size: [width, height],
    format,
    mipLevelCount: needsMipmaps ? 32 - Math.clz32(Math.max(width, height)) : levels.length,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | (needsMipmaps ? GPUTextureUsage.RENDER_ATTACHMENT : 0),
  });
  if (!('length' in texels)) device.queue.copyExternalImageToTexture({ source: texels }, { texture }, [width, height]);
  levels.forEach((data, mipLevel) => {
    const [columns, rows] = [width, height].map((side) => Math.ceil(Math.max(side >> mipLevel, 1) / block));
    const layout = { bytesPerRow: data.byteLength / rows };
    device.queue.writeTexture({ texture, mipLevel }, data as GPUAllowSharedBufferSource, layout, [columns * block, rows * block]);
  });
  if (needsMipmaps) world.resource(Mipmaps).fill(texture);
  const given = levels.reduce((sum, { byteLength }) => sum + byteLength, 0) || width * height * 4;
  return { texture, bytes: needsMipmaps ? Math.round((given * 4) / 3) : given };
}
