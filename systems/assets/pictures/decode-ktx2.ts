import {
  KHR_DF_MODEL_ETC1S,
  KHR_DF_MODEL_UASTC,
  KHR_SUPERCOMPRESSION_NONE,
  type KTX2Container,
  read,
  VK_FORMAT_R8G8B8A8_SRGB,
  VK_FORMAT_R8G8B8A8_UNORM,
  VK_FORMAT_R16G16B16A16_SFLOAT,
} from 'ktx-parse';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { type Decoded, Host } from '../host.ts';
import { type BasisFile, loadBasis } from './basis.ts';
import { requirePictureSize } from './picture-size.ts';

interface Target {
  readonly format: GPUTextureFormat;
  /** The transcoder's number for it. */
  readonly code: number;
  readonly feature?: GPUFeatureName;
}

const ASTC: Target = { format: 'astc-4x4-unorm', code: 10, feature: 'texture-compression-astc' };
const BC7: Target = { format: 'bc7-rgba-unorm', code: 6, feature: 'texture-compression-bc' };
const ETC2_RGBA: Target = { format: 'etc2-rgba8unorm', code: 1, feature: 'texture-compression-etc2' };
const ETC2_RGB: Target = { format: 'etc2-rgb8unorm', code: 0, feature: 'texture-compression-etc2' };
const RGBA: Target = { format: 'rgba8unorm', code: 13 };
const BLOCK_SIDE = 4;

const PLAIN_FORMATS: Readonly<Record<number, readonly [format: GPUTextureFormat, texelBytes: number]>> = {
  [VK_FORMAT_R8G8B8A8_UNORM]: ['rgba8unorm', 4],
  [VK_FORMAT_R8G8B8A8_SRGB]: ['rgba8unorm', 4],
  [VK_FORMAT_R16G16B16A16_SFLOAT]: ['rgba16float', 8],
};

export async function decodeKtx2(world: World, bytes: Uint8Array): Promise<Decoded> {
  const container = readContainer(bytes);
  const { pixelWidth: width, pixelHeight: height, levels } = container;
  const { colorModel } = container.dataFormatDescriptor[0];
  if (colorModel !== KHR_DF_MODEL_ETC1S && colorModel !== KHR_DF_MODEL_UASTC) return takePlain(container);
  const file = new (await loadBasis(world)).KTX2File(bytes);
  try {
    if (!file.isValid() || !file.startTranscoding()) refuseDamaged();
    const target = chooseTarget(container, file.getHasAlpha(), world.resource(Host).features);
    return { width, height, format: target.format, texels: levels.map((_, level) => transcode(file, level, target)) };
  } finally {
    file.close();
    file.delete();
  }
}

function readContainer(bytes: Uint8Array): KTX2Container {
  let container: KTX2Container;
  try {
    // A copy, because the parser would read on past the end of a picture that is part of a larger buffer.
    container = read(new Uint8Array(bytes));
  } catch {
    refuseDamaged();
  }
  const { pixelWidth, pixelHeight, pixelDepth, layerCount, faceCount, levels } = container;
  if (pixelDepth > 1 || layerCount > 1 || faceCount > 1) {
    const message = 'It holds a cube map, an array or a volume.';
    throw new TransomError({ code: 'unsupported-picture', message, fix: 'Save one flat picture. For a sky, make it equirectangular.' });
  }
  requirePictureSize(pixelWidth, pixelHeight);
  if (2 ** (levels.length - 1) > Math.max(pixelWidth, pixelHeight)) refuseDamaged();
  return container;
}

/** WebGPU takes a compressed texture only in whole blocks, and cannot make mipmaps for one that has none. */
function chooseTarget(container: KTX2Container, hasAlpha: boolean, features: GPUSupportedFeatures | undefined): Target {
  const { pixelWidth, pixelHeight, levels, dataFormatDescriptor } = container;
  if (pixelWidth % BLOCK_SIDE !== 0 || pixelHeight % BLOCK_SIDE !== 0 || levels.length === 1) return RGBA;
  const etc2 = hasAlpha ? ETC2_RGBA : ETC2_RGB;
  // Each is first turned into the format of which it is a subset, which loses nothing.
  const choices = dataFormatDescriptor[0].colorModel === KHR_DF_MODEL_UASTC ? [ASTC, BC7, etc2] : [etc2, BC7, ASTC];
  return choices.find(({ feature }) => feature && features?.has(feature)) ?? RGBA;
}

function transcode(file: BasisFile, level: number, { code }: Target): Uint8Array {
  const texels = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, code));
  if (!file.transcodeImage(texels, level, 0, 0, code, 0, -1, -1)) refuseDamaged();
  return texels;
}

function takePlain({ vkFormat, supercompressionScheme, pixelWidth: width, pixelHeight: height, levels }: KTX2Container): Decoded {
  const plain = supercompressionScheme === KHR_SUPERCOMPRESSION_NONE && PLAIN_FORMATS[vkFormat];
  if (!plain) {
    const message = `It has Vulkan format ${vkFormat} with supercompression ${supercompressionScheme}, which Transom does not read.`;
    throw new TransomError({ code: 'unsupported-picture', message, fix: 'Encode it as Basis ETC1S or UASTC.' });
  }
  const [format, texelBytes] = plain;
  const texels = levels.map(({ levelData }) => levelData);
  const sizeOf = (level: number): number => Math.max(width >> level, 1) * Math.max(height >> level, 1) * texelBytes;
  if (texels.some(({ length }, level) => length !== sizeOf(level))) refuseDamaged();
  return { width, height, format, texels };
}

function refuseDamaged(): never {
  throw new TransomError({ code: 'invalid-file', message: 'It is a KTX2 file that is damaged or cut short.', fix: 'Encode it again.' });
}
