// Takes pictures of the gallery in Node, through the visitor's own eyes.
import { type Canvas, createCanvas, ImageData } from '@napi-rs/canvas';
import {
  App,
  Camera,
  combine,
  corePlugins,
  type Entity,
  FirstPerson,
  LightBudget,
  Name,
  query,
  renderPlugin,
  Screen,
  Transform,
  Traveler,
  teleport,
  untilLoaded,
  type Vec3,
  type World,
  yaw,
} from 'transom-engine';
import { ImageSurface, nodeFiles, openDevice } from 'transom-engine/node';
import { buildGallery, galleryPlugin } from '../../examples/gallery/gallery.ts';
import { goTo, visitorOf } from '../../examples/gallery/visitor/visitor.ts';

export interface Shot {
  readonly exhibit: number;
  /** With no room, the visitor stays where the exhibit starts. */
  readonly room?: string;
  readonly position?: Vec3;
  readonly turn?: number;
  readonly tilt?: number;
  readonly scale?: number;
  readonly seconds?: number;
  /** Arranges things first. */
  readonly stage?: (world: World, find: (name: string) => Entity) => void;
}

const Named = query(Name);

export async function openStudio(width: number, height: number): Promise<{ app: App; shoot(shot: Shot): Promise<Canvas> }> {
  const device = await openDevice();
  const surface = new ImageSurface(device, { width, height });
  const app = await new App().addPlugins(corePlugins, nodeFiles(), renderPlugin({ device, surface, precompile: false }), galleryPlugin);
  const { world } = app;
  app.onDispose(() => device.destroy());
  Array.from(buildGallery(world));
  world.configure(LightBudget, { shadowSize: 2048 });
  world.configure(Screen, { width: 0, height: 0 });
  await untilLoaded(app);

  async function shoot({ exhibit, room, position, turn = 0, tilt = 0, scale = 1, seconds = 0.4, stage }: Shot): Promise<Canvas> {
    const visitor = visitorOf(world);
    goTo(world, exhibit);
    stage?.(world, find);
    if (room) {
      const rotation = exhibit === 5 ? combine(world.get(visitor, Transform).rotation, yaw(turn)) : yaw(turn);
      teleport(world, visitor, { room: find(room), position, rotation, scale: [scale, scale, scale] });
      if (scale !== 1) world.set(visitor, Traveler, { scale, gravity: null });
    }
    world.set(visitor, FirstPerson, { pitch: tilt });
    world.set(visitor, Camera, { fovY: 1.1 });
    // A screen of no size draws nothing, so time passes quickly.
    world.configure(Screen, { width: 0, height: 0 });
    for (let step = 0; step < seconds * 60; step++) app.update();
    world.configure(Screen, { width, height });
    app.update();
    const canvas = createCanvas(width, height);
    canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray((await surface.read()).data), width, height), 0, 0);
    return canvas;
  }

  function find(name: string): Entity {
    return world.query(Named).entities.find((entity) => world.get(entity, Name).value === name) as Entity;
  }

  return { app, shoot };
}

/** Lays pictures out in rows, each scaled to `width`. */
export function contactSheet(pictures: Canvas[], columns: number, width: number, gap = 0): Canvas {
  const height = Math.round((width * pictures[0].height) / pictures[0].width);
  const sheet = createCanvas(columns * (width + gap) - gap, Math.ceil(pictures.length / columns) * (height + gap) - gap);
  const pen = sheet.getContext('2d');
  pen.imageSmoothingQuality = 'high';
  for (const [index, picture] of pictures.entries()) {
    pen.drawImage(picture, (index % columns) * (width + gap), Math.floor(index / columns) * (height + gap), width, height);
  }
  return sheet;
}
