import { deviceResource } from '../../engine/gpu/device-resource.ts';
import type { PlannedView } from '../portals/planned-view.ts';

const LABEL = { label: 'screen' };

/** The texture that the surface gave for this frame. */
export class ScreenImage {
  #view!: GPUTextureView;
  /** Whether it gave the same one last time, as an image does and a canvas does not. */
  isKept = false;
  #texture?: GPUTexture;

  take(texture: GPUTexture): GPUTextureView {
    this.isKept = texture === this.#texture;
    if (!this.isKept) this.#view = texture.createView(LABEL);
    this.#texture = texture;
    return this.#view;
  }
}

export function fillsScreen({ lens }: PlannedView, screen: { readonly width: number; readonly height: number }): boolean {
  return lens.viewport.width === screen.width && lens.viewport.height === screen.height;
}

export const ScreenImages = deviceResource('ScreenImage', () => new ScreenImage());
