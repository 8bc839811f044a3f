import { h, render, type VNode } from 'preact';
import { type Handle, isSameGrip } from '../handles/handle-shapes.ts';
import type { Pixel } from '../picking/sight.ts';
import type { Pointing } from '../pointer.ts';

const AXIS_COLORS = ['#f5484f', '#5fcf3a', '#3d8bff'];
const [EVEN_COLOR, GRIP_COLOR] = ['#f2f4f7', '#ffd92e'];

/** As SVG, which is sharp and on top whatever the renderer does, and lights up under the pointer with no frame drawn. */
export function drawHandles({ handles, grip, drag }: Pointing, element: HTMLElement): void {
  const shown = drag?.words ? handles.filter((handle) => isSameGrip(handle, grip)) : handles;
  const style = { position: 'absolute', width: '100%', height: '100%', pointerEvents: 'none' };
  const halos = shown.map((handle) => shapeOf(handle, '#14161a', 2, 0));
  const shapes = shown.map((handle) => {
    const color = isSameGrip(handle, grip) ? GRIP_COLOR : (AXIS_COLORS[handle.axis] ?? EVEN_COLOR);
    return shapeOf(handle, color, 0, handle.kind === 'across' ? 0.4 : 1);
  });
  render(h('svg', { style, 'aria-hidden': true }, h('g', { opacity: 0.45 }, halos), shapes), element);
}

function shapeOf({ kind, axis, line, patch }: Handle, color: string, margin: number, fill: number): VNode {
  const pointsOf = (pixels: readonly Pixel[]): string => pixels.map((pixel) => pixel.map((lane) => lane.toFixed(1))).join(' ');
  return h(
    'g',
    {
      stroke: color,
      'stroke-linecap': 'round',
      'stroke-linejoin': 'round',
      'data-handle': margin ? undefined : `${kind} ${'xyz'[axis] ?? 'all'}`,
    },
    h('polyline', { points: pointsOf(line), fill: 'none', 'stroke-width': 2.5 + margin }),
    h('polygon', { points: pointsOf(patch), fill: color, 'fill-opacity': fill, 'stroke-width': 1.25 + margin }),
  ) as VNode;
}
