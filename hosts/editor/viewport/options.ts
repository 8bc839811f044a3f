export type Tool = 'move' | 'turn' | 'scale';

export type Axes = 'world' | 'local';

export interface Snap {
  readonly isOn: boolean;
  readonly metres: number;
  readonly degrees: number;
  /** Scales are multiples of this. */
  readonly scale: number;
}

export interface Overlays {
  readonly apertures: boolean;
  readonly colliders: boolean;
  /** For what has nothing to draw: lights, cameras, sensors and empty entities. */
  readonly markers: boolean;
}
