import type { Entity } from '../../../../engine/ecs/entity.ts';
import type { World } from '../../../../engine/ecs/world.ts';
import { deviceResource } from '../../../../engine/gpu/device-resource.ts';
import { filledBuffer } from '../../../../engine/gpu/filled-buffer.ts';
import { MirroredBuffer } from '../../../../engine/gpu/mirrored-buffer.ts';
import { writeLinear } from '../../../../engine/math/color.ts';
import { Drawing } from '../../../../systems/render/drawing.ts';
import { Gpu } from '../../../../systems/render/gpu.ts';
import { type Figure, LINE_LANES } from './figures.ts';
import type { Sketch, Stroke } from './sketch.ts';
import code from './stroke.wgsl';

/** Where each attribute of a stroke starts, in floats, and how many it has. They are in the order of the shader's locations. */
const LAYOUT = {
  xAxis: [0, 3],
  yAxis: [4, 3],
  zAxis: [8, 3],
  origin: [12, 3],
  color: [16, 4],
  width: [20, 1],
  lift: [21, 1],
  glyphScale: [22, 1],
};
const STROKE_FLOATS = 23;
const VERTICES_A_LINE = 6;
/** Enough that a line which lies on a surface beats it. */
const LEAST_LIFT = 0.008;

/** What the picture will do to a stroke, and must be undone so that a pen looks the same in every game. */
interface Medium {
  readonly pixelRatio: number;
  readonly exposure: number;
}

/** Strokes that follow one another and have the same figure. */
interface Run {
  readonly figure: Figure;
  readonly first: number;
  count: number;
}

/** Draws a sketch, in every view of each of its rooms. */
export class StrokePainter {
  readonly #device: GPUDevice;
  readonly #pipeline: GPURenderPipeline;
  readonly #layout: GPUBindGroupLayout;
  readonly #strokes: MirroredBuffer;
  readonly #figures = new Map<Figure, { readonly buffer: GPUBuffer; readonly group: GPUBindGroup }>();
  readonly #runs = new Map<Entity | null, Run[]>();

  constructor(device: GPUDevice, pipeline: GPURenderPipeline, layout: GPUBindGroupLayout) {
    this.#device = device;
    this.#pipeline = pipeline;
    this.#layout = layout;
    this.#strokes = new MirroredBuffer(device, 'strokes', GPUBufferUsage.VERTEX);
  }

  upload(sketch: Sketch, medium: Medium): void {
    let count = 0;
    this.#runs.clear();
    for (const [room, strokes] of sketch.rooms) {
      const runs: Run[] = [];
      this.#strokes.reserve((count + strokes.length) * STROKE_FLOATS);
      for (const stroke of strokes) {
        if (runs.at(-1)?.figure !== stroke.figure) runs.push({ figure: stroke.figure, first: count, count: 0 });
        runs[runs.length - 1].count++;
        write(stroke, medium, this.#strokes.floats.subarray(count++ * STROKE_FLOATS));
      }
      this.#runs.set(room, runs);
    }
    this.#strokes.upload(0, count * STROKE_FLOATS);
    this.#keepOnly(new Set([...this.#runs.values()].flat().map(({ figure }) => figure)));
  }

  draw(drawing: Drawing): void {
    const runs = this.#runs.get(drawing.view.room) ?? [];
    if (runs.length === 0) return;
    const { pass } = drawing;
    pass.setPipeline(this.#pipeline);
    pass.setVertexBuffer(0, this.#strokes.buffer);
    for (const { figure, first, count } of runs) {
      pass.setBindGroup(1, this.#figures.get(figure)?.group);
      pass.draw((VERTICES_A_LINE * figure.length) / LINE_LANES, count, 0, first);
    }
  }

  #keepOnly(figures: ReadonlySet<Figure>): void {
    for (const [figure, { buffer }] of this.#figures) if (!figures.has(figure) && this.#figures.delete(figure)) buffer.destroy();
    for (const figure of figures) {
      if (this.#figures.has(figure)) continue;
      const buffer = filledBuffer(this.#device, 'figure', GPUBufferUsage.STORAGE, figure);
      const group = this.#device.createBindGroup({
        label: 'figure',
        layout: this.#layout,
        entries: [{ binding: 0, resource: { buffer } }],
      });
      this.#figures.set(figure, { buffer, group });
    }
  }
}

export const Strokes = deviceResource<StrokePainter>('Strokes');

export async function compileStrokes(world: World): Promise<void> {
  const { device } = world.resource(Gpu);
  const entries: GPUBindGroupLayoutEntry[] = [{ binding: 0, visibility: GPUShaderStage.VERTEX, buffer: { type: 'read-only-storage' } }];
  const layout = device.createBindGroupLayout({ label: 'figure', entries });
  const attributes = Object.values(LAYOUT).map(([start, lanes], shaderLocation) => {
    const format = (lanes === 1 ? 'float32' : `float32x${lanes}`) as GPUVertexFormat;
    return { shaderLocation, offset: 4 * start, format };
  });
  const buffers = [{ arrayStride: 4 * STROKE_FLOATS, stepMode: 'instance', attributes }] as const;
  const pipeline = await world
    .resource(Drawing)
    .createPipeline({ label: 'strokes', code, transparent: true, buffers, bindGroupLayouts: [layout] });
  world.insertResource(Strokes, new StrokePainter(device, pipeline, layout));
}

function write({ matrix, pen }: Stroke, { pixelRatio, exposure }: Medium, out: Float32Array): void {
  const { color, opacity = 1, width, lift = LEAST_LIFT, isGlyph } = pen;
  out.set(matrix, LAYOUT.xAxis[0]);
  writeLinear(color, 1 / (exposure || 1), out, LAYOUT.color[0]);
  out[LAYOUT.color[0] + 3] = opacity;
  out[LAYOUT.width[0]] = width * pixelRatio;
  out[LAYOUT.lift[0]] = lift;
  out[LAYOUT.glyphScale[0]] = isGlyph ? pixelRatio : 0;
}
