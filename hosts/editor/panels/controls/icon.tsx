import type { VNode } from 'preact';

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  add: 'M8 3v10M3 8h10',
  aperture: 'M4.5 14V6a3.5 3.5 0 0 1 7 0v8zM2.5 14h11',
  arrival: 'M8 2v8M5 7l3 3 3-3M3 11.5c0 3 10 3 10 0',
  box: 'M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6',
  camera: 'M2 4.5h8.5v7H2zM10.5 7L14 5v6l-3.5-2',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4 4l8 8M12 4l-8 8',
  collider: 'M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3',
  copy: 'M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1',
  down: 'M4.5 6.5L8 10l3.5-3.5',
  entity: 'M8 4l4 4-4 4-4-4z',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6 6l4 4M10 6l-4 4',
  eye: 'M1.5 8C4.5 2.5 11.5 2.5 14.5 8 11.5 13.5 4.5 13.5 1.5 8zM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6z',
  full: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  go: 'M3 8h10M9 4l4 4-4 4',
  interior: 'M2.5 2.5h11v11h-11zM6 6h4v4H6zM2.5 13.5L6 10M13.5 13.5L10 10',
  joint: 'M4 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM12 2a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM5.5 10.5l5-5',
  keys: 'M1.5 4h13v8h-13zM4.5 6.8h.01M7 6.8h.01M9.2 6.8h.01M11.5 6.8h.01M5.5 9.5h5',
  light: 'M6 11c0-2-2-2.5-2-5a4 4 0 0 1 8 0c0 2.5-2 3-2 5zM6.5 13.8h3',
  link: 'M6.5 9.5l3-3M7.2 4.5l1.2-1.2a3 3 0 0 1 4.3 4.3l-1.2 1.2M8.8 11.5l-1.2 1.2a3 3 0 0 1-4.3-4.3l1.2-1.2',
  model: 'M8 2l6 9.5-6 2.5-6-2.5zM8 2v12',
  move: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  particles: 'M8 2v3M8 11v3M2 8h3M11 8h3M4 4l1 1M12 4l-1 1M4 12l1-1M12 12l-1-1',
  pick: 'M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4',
  play: 'M4.5 2.8v10.4L13 8z',
  player: 'M8 2a2.3 2.3 0 1 0 0 4.6A2.3 2.3 0 0 0 8 2zM3.5 14c0-7 9-7 9 0',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  reset: 'M3 3v3.5h3.5M3.3 6.5A5 5 0 1 1 3.5 10',
  room: 'M2.5 7L8 2.5 13.5 7v6.5h-11zM6.5 13.5v-4h3v4',
  scale: 'M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4',
  snap: 'M3 2.5h3V8a2 2 0 0 0 4 0V2.5h3V8A5 5 0 0 1 3 8zM3 5.2h3M10 5.2h3',
  sound: 'M2.5 6h2.5l3.5-3v10L5 10H2.5zM11 5.5a3.5 3.5 0 0 1 0 5',
  sphere: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM2 8c2 3 10 3 12 0',
  stop: 'M4 4h8v8H4z',
  sun: 'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.5V3M8 13v1.5M1.5 8H3M13 8h1.5M3.4 3.4l1 1M11.6 11.6l1 1M3.4 12.6l1-1M11.6 4.4l1-1',
  switch: 'M5 4.5h6a3.5 3.5 0 0 1 0 7H5a3.5 3.5 0 0 1 0-7zM11 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2z',
  text: 'M3.5 5V3h9v2M8 3v10M6 13h4',
  tick: 'M3 8.5l3.5 3.5L13 4.5',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  trigger: 'M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z',
  turn: 'M13 3v3.5H9.5M12.7 6.5A5 5 0 1 0 12.5 10',
  undo: 'M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  warning: 'M8 2.2l6.3 11.3H1.7zM8 6.5v3M8 11.5h.01',
  wire: 'M2 4h3c4 0 2 8 6 8h3M12 10l2 2-2 2',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
