import type { Entity } from '../../../engine/ecs/entity.ts';
import type { Similarity } from '../../../engine/math/similarity.ts';
import type { Snap } from './options.ts';
import type { Pixel, Sight } from './picking/sight.ts';

/** An aperture that is not there yet. */
export interface Ghost {
  readonly room: Entity | null;
  readonly pose: Similarity;
  readonly width: number;
  readonly height: number;
  readonly shape: 'rectangle' | 'ellipse';
  readonly overhangs: boolean;
}

/** What a click would do at one pixel, and how to show that beforehand. */
export interface Aim {
  click?(): void;
  readonly hint?: string;
  readonly entity?: Entity;
  readonly ghost?: Ghost;
  readonly sight?: Sight;
}

/** What the next click is wanted for. */
export interface Errand {
  /** Nothing for plain selecting. */
  readonly kind: 'placing' | 'linking' | 'picking' | undefined;
  readonly hint: string;
  aim(pixel: Pixel, steps: Snap, isShifted: boolean): Aim;
  /** Is called when it is over, for whatever reason. */
  end?(): void;
}
