import { type Resource, resource } from '../engine/ecs/resource.ts';

export class FrameStats {
  /** Views drawn, counting each camera's own. */
  views = 0;
  /** Apertures in sight that a budget refused a view. */
  flatApertures = 0;
  /** The most apertures that any view is seen through. */
  depth = 0;
  /** The rest stay 0 with no renderer. */
  passes = 0;
  drawCalls = 0;
  /** Meshes that survived culling, summed over the views and shadow tiles. */
  instances = 0;
  triangles = 0;
  /** Mesh and light data sent to the GPU because it changed. */
  uploadedBytes = 0;
  /** Every buffer and texture that the engine holds, and their size. These two are always current. */
  gpuHandles = 0;
  gpuBytes = 0;
  /** The renderer's own colour and depth targets. */
  targetBytes = 0;
  /** What the GPU holds for meshes and skies. Each geometry and picture counts once, however many use it. */
  geometryBytes = 0;
  pictureBytes = 0;
  /** How many times light passes an aperture on its way into sight, and how many more `LightBudget.maxBeams` forbids. */
  beams = 0;
  refusedBeams = 0;
  /** Shadow tiles in use, those of them that had to be drawn again, and the memory set aside for all. */
  shadowTiles = 0;
  shadowTilesDrawn = 0;
  shadowBytes = 0;
  /** Lights that go without their shadows, for want of tiles. */
  refusedShadows = 0;
}

export const Counters = resource('Stats', () => new FrameStats());

export type Stats = Readonly<FrameStats>;

/** What the last frame did. The one object is rewritten each frame. */
export const Stats: Resource<Stats> = Counters;
