import type { TargetedPointerEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../../../../engine/math/vector.ts';
import { TextInput } from './text-input.tsx';

export interface Range {
  /** What an arrow key adds, and what `PIXELS_A_STEP` of dragging do. */
  readonly step: number;
  readonly min?: number;
  readonly max?: number;
  readonly isWhole?: boolean;
}

interface Props extends Range {
  readonly label: string;
  readonly value: number;
  readonly unit?: string;
  /** What is not a number is passed on as text, for the field's declaration to refuse. */
  onEnter(value: number | string): unknown;
  /** Called all through a drag, and with nothing if that is given up. */
  onPreview?(value: number | undefined): void;
}

const PIXELS_A_STEP = 6;
const PIXELS_TO_START = 3;

/** A number that can be typed, stepped with the arrows, or dragged sideways. Shift makes the steps ten times as fine. */
export function NumberInput({ label, value, unit = '', onEnter, onPreview, ...range }: Props): VNode {
  const [dragged, setDragged] = useState<number>();
  const stepped = (from: number, steps: number, isFine: boolean): number => {
    const step = isFine && !range.isWhole ? range.step / 10 : range.step;
    return clamp(Number((from + steps * step).toFixed(6)), range.min ?? -Infinity, range.max ?? Infinity);
  };

  function startDrag(down: TargetedPointerEvent<HTMLInputElement>): void {
    const input = down.currentTarget;
    if (down.button !== 0 || input.matches(':focus')) return;
    down.preventDefault();
    ((input.getRootNode() as ShadowRoot).activeElement as HTMLElement | null)?.blur();
    input.setPointerCapture(down.pointerId);
    const drag = new AbortController();
    const options = { signal: drag.signal, capture: true };
    let latest: number | undefined;
    const end = (isKept: boolean): void => {
      drag.abort();
      setDragged(undefined);
      if (!isKept) onPreview?.(undefined);
      else if (latest !== undefined) onEnter(latest);
      else input.focus();
    };
    const move = ({ clientX, shiftKey }: PointerEvent): void => {
      if (latest === undefined && Math.abs(clientX - down.clientX) < PIXELS_TO_START) return;
      latest = stepped(value, Math.round((clientX - down.clientX) / PIXELS_A_STEP), shiftKey);
      setDragged(latest);
      onPreview?.(latest);
    };
    const giveUp = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      end(false);
    };
    addEventListener('pointermove', move, options);
    addEventListener('pointerup', () => end(true), options);
    addEventListener('pointercancel', () => end(false), options);
    addEventListener('keydown', giveUp, options);
  }

  function step(event: KeyboardEvent): void {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const from = parseNumber((event.currentTarget as HTMLInputElement).value);
    if (!steps || typeof from !== 'number') return;
    event.preventDefault();
    onEnter(stepped(from, steps, event.shiftKey));
  }

  return (
    <TextInput
      class="number"
      role="spinbutton"
      inputMode="decimal"
      aria-label={label}
      aria-valuenow={dragged ?? value}
      value={formatNumber(dragged ?? value) + unit}
      onEnter={(text) => onEnter(parseNumber(text))}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onPointerDown={startDrag}
      onKeyDown={step}
    />
  );
}

function formatNumber(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3)));
}

/** Takes a comma for the point, a typographer's minus, and a unit after it. */
function parseNumber(text: string): number | string {
  const plain = text
    .replace(',', '.')
    .replace('−', '-')
    .replace(/[°×m]\s*$/, '');
  return plain.trim() !== '' && Number.isFinite(Number(plain)) ? Number(plain) : text;
}
