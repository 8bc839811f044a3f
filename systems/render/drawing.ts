import { Counters } from '../../components/stats.ts';
import type { View } from '../../components/view.ts';
import { hasSystems, runSchedule } from '../../engine/app/schedules.ts';
import { type Schedule, schedule, systemSet } from '../../engine/app/system.ts';
import type { Entity } from '../../engine/ecs/entity.ts';
import { type Resource, resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import type { PlannedView } from '../portals/planned-view.ts';
import { createGamePipeline, type PipelineOptions } from './game-pipeline.ts';
import { Gpu } from './gpu.ts';
import { PassState } from './pass-state.ts';
import type { Output } from './pipeline-state.ts';
import { type AperturePipeline, Pipelines } from './pipelines.ts';
import { Skies } from './sky/skies.ts';
import { Draws } from './view-draws.ts';

/** The renderer's sets, to order a game's systems against. Neither runs while the device is lost. */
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
  /** A pipeline that fits the pass. Call it from `onEachDevice`. */
  createPipeline(options: PipelineOptions): Promise<GPURenderPipeline>;
}

const SKY_GROUP = 1;

/** The pass that is being encoded, and the view that it has reached. The pass hears of a view only when something is drawn in it. */
export class ViewEncoder implements Drawing {
  readonly state = new PassState();
  view!: PlannedView;
  output: Output = 'picture';
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  get device(): GPUDevice {
    return this.#world.resource(Gpu).bareDevice;
  }

  /** Whoever takes it may set a pipeline, buffers and groups of their own. */
  get pass(): GPURenderPassEncoder {
    this.state.forget();
    return this.state.pass;
  }

  createPipeline(options: PipelineOptions): Promise<GPURenderPipeline> {
    return createGamePipeline(this.#world.resource(Gpu), options);
  }

  beginPass(encoder: GPUCommandEncoder, descriptor: GPURenderPassDescriptor): GPURenderPassEncoder {
    this.#world.resource(Counters).passes++;
    this.state.begin(encoder.beginRenderPass(descriptor), this.#world.resource(Gpu).sceneGroup());
    return this.state.pass;
  }

  /** Readies the pass to draw in the view, where the stencil has this level. */
  focus(level = this.view.depth): void {
    this.state.setView(this.view.index);
    this.state.setScissor(this.view.scissor);
    this.state.setStencil(level);
  }

  useSkyOf(room: Entity | null): void {
    this.state.setGroup(SKY_GROUP, this.#world.resource(Skies).groupOf(room));
  }

  /** That of the view, or of one of its children. */
  drawOutline(pipeline: AperturePipeline, level: number, view: PlannedView = this.view): void {
    const { firstMaskVertex, maskVertices } = this.#world.resource(Draws).of(view);
    if (maskVertices === 0) return;
    this.focus(level);
    this.useSkyOf(this.view.room);
    this.state.setPipeline(this.#world.resource(Pipelines)[this.output][pipeline]);
    this.state.pass.draw(maskVertices, 1, firstMaskVertex);
    this.#world.resource(Counters).drawCalls++;
  }

  /** Runs the systems with which a game draws. Their pipelines fit only the picture. */
  lendTo(phase: Schedule): void {
    if (!this.isLentTo(phase)) return;
    this.focus();
    runSchedule(this.#world, phase);
    this.state.forget();
  }

  isLentTo(phase: Schedule): boolean {
    return this.output === 'picture' && hasSystems(this.#world, phase);
  }
}

/** It outlasts a device, so that a game may keep it. */
export const Encoding = resource('Drawing', (world) => new ViewEncoder(world));

/** The render plugin provides it. */
export const Drawing: Resource<Drawing> = Encoding;
