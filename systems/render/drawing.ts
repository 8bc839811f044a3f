import { Counters } from '../../components/stats.ts';
import type { View } from '../../components/view.ts';
import { schedule, systemSet } from '../../engine/app/system.ts';
import { type Resource, resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { createGamePipeline, type PipelineOptions } from './game-pipeline.ts';
import { Gpu, VIEW_BYTES } from './gpu.ts';
import type { Output } from './pipeline-state.ts';
import { type AperturePipeline, Pipelines } from './pipelines.ts';
import { Skies } from './sky/skies.ts';
import { Draws } from './view-draws.ts';

export const RenderSystems = {
  /** In `Render`. For sending the GPU whatever the frame's draws will need. */
  Prepare: systemSet('Prepare'),
  /** In `Render`, after that. Uploads meshes and lights, then encodes and submits the frame. */
  Draw: systemSet('Draw'),
} as const;

/** Runs once for each view, depth first. */
export const DrawView = schedule('DrawView');
export const MaskStencil = systemSet('MaskStencil');
export const SealStencil = systemSet('SealStencil');

/** Runs once for each view, before the views beyond it. */
export const DrawOpaque = schedule('DrawOpaque');
/** Runs once for each view, after the views beyond it. */
export const DrawTransparent = schedule('DrawTransparent');

/** What a game needs to draw for itself. */
export interface Drawing {
  readonly device: GPUDevice;
  /** In `DrawOpaque` and `DrawTransparent`: the pass, masked to the view. Leave its group 0, scissor and stencil reference alone. */
  readonly pass: GPURenderPassEncoder;
  readonly view: View;
  /** A pipeline that fits the pass. Call it while loading. */
  createPipeline(options: PipelineOptions): Promise<GPURenderPipeline>;
}

/** The pass that is being encoded, and the view that it has reached. */
export class ViewEncoder implements Drawing {
  readonly device: GPUDevice;
  pass!: GPURenderPassEncoder;
  view!: PlannedView;
  output: Output = 'picture';
  readonly #world: World;
  readonly #offset = new Uint32Array(1);
  #sceneGroup!: GPUBindGroup;

  constructor(world: World) {
    this.#world = world;
    this.device = world.resource(Gpu).device;
  }

  createPipeline(options: PipelineOptions): Promise<GPURenderPipeline> {
    return createGamePipeline(this.#world.resource(Gpu), options);
  }

  beginPass(encoder: GPUCommandEncoder, descriptor: GPURenderPassDescriptor): GPURenderPassEncoder {
    this.#sceneGroup = this.#world.resource(Gpu).sceneGroup();
    this.#world.resource(Counters).passes++;
    this.pass = encoder.beginRenderPass(descriptor);
    return this.pass;
  }

  /** Makes this the view whose uniforms and scissor apply. */
  focus(view: PlannedView): void {
    const { x, y, width, height } = view.scissor;
    this.view = view;
    this.useUniforms(view.index);
    this.pass.setScissorRect(x, y, width, height);
  }

  useUniforms(index: number): void {
    this.#offset[0] = index * VIEW_BYTES;
    this.pass.setBindGroup(0, this.#sceneGroup, this.#offset, 0, 1);
  }

  /** Draws the outline with a pipeline that may show the room's sky. */
  drawBackdrop(pipeline: AperturePipeline): void {
    this.pass.setBindGroup(1, this.#world.resource(Skies).groupOf(this.view.room));
    this.drawOutline(pipeline);
  }

  drawOutline(pipeline: AperturePipeline, view: PlannedView = this.view): void {
    const { firstMaskVertex, maskVertices } = this.#world.resource(Draws).of(view);
    if (maskVertices === 0) return;
    this.pass.setPipeline(this.#world.resource(Pipelines)[this.output][pipeline]);
    this.pass.draw(maskVertices, 1, firstMaskVertex);
    this.#world.resource(Counters).drawCalls++;
  }
}

export const Encoding = resource('Drawing', (world) => new ViewEncoder(world));

/** The render plugin provides it. */
export const Drawing: Resource<Drawing> = Encoding;
