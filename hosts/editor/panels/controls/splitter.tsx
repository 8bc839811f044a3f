import type { Signal } from '@preact/signals';
import type { TargetedPointerEvent, VNode } from 'preact';
import { clamp } from '../../../../engine/math/vector.ts';

interface Props {
  readonly label: string;
  /** The side of the window whose panel it sizes. */
  readonly side: 'left' | 'right' | 'bottom';
  /** In pixels. */
  readonly size: Signal<number>;
}

const SMALLEST = 120;
const KEY_STEP = 16;

export function Splitter({ label, side, size }: Props): VNode {
  const isFlat = side === 'bottom';
  const sense = side === 'left' ? 1 : -1;
  const resize = (pixels: number): void => {
    size.value = clamp(pixels, SMALLEST, isFlat ? innerHeight * 0.7 : innerWidth * 0.4);
  };
  const follow = ({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void => {
    if (currentTarget.hasPointerCapture(pointerId))
      resize({ left: clientX, right: innerWidth - clientX, bottom: innerHeight - clientY }[side]);
  };
  const nudge = (event: KeyboardEvent): void => {
    const steps = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!steps) return;
    event.stopPropagation();
    resize(size.value + sense * steps * KEY_STEP);
  };
  return (
    <hr
      class={`splitter ${side}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={isFlat ? 'horizontal' : 'vertical'}
      aria-valuenow={size.value}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={follow}
      onKeyDown={nudge}
    />
  );
}
