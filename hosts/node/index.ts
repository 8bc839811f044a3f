export { encodePng } from './encode-png.ts';
export { type ImageSize, ImageSurface, type RgbaImage } from './image-surface.ts';
export { openDevice } from './open-device.ts';
