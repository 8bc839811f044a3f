export { type EditorServerOptions, editorServer } from './editing/editor-server.ts';
export { encodePng } from './encode-png.ts';
export { type ImageSize, ImageSurface, type RgbaImage } from './image-surface.ts';
export { type NodeFileOptions, nodeFiles } from './node-files.ts';
export { openDevice } from './open-device.ts';
export { writeSave } from './write-save.ts';
