import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Props {
  readonly label: string;
  /** What the button shows. */
  readonly face: ComponentChildren;
  readonly class?: string;
  /** Called only while it is open. */
  children(close: () => void): ComponentChildren;
}

/** Between it and its button, and between it and the window's edge. */
const GAP = 4;

/** A button that opens a small panel beside it. The arrows walk through what is in that. */
export function Popover({ label, face, class: look = 'quiet', children }: Props): VNode {
  const id = useId();
  const [button, panel] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!isOpen || !button.current || !panel.current) return;
    placeBeside(button.current.getBoundingClientRect(), panel.current);
    stopsIn(panel.current)[0]?.focus();
  }, [isOpen]);
  return (
    <>
      <button
        type="button"
        ref={button}
        class={look}
        aria-label={label}
        title={label}
        aria-haspopup="true"
        aria-expanded={isOpen}
        popovertarget={id}
      >
        {face}
      </button>
      <div
        id={id}
        ref={panel}
        class="popover"
        popover="auto"
        role="dialog"
        aria-label={label}
        onKeyDown={walk}
        onToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {isOpen && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

function placeBeside(button: DOMRect, panel: HTMLElement): void {
  const { offsetWidth, offsetHeight, style } = panel;
  const fitsBelow = button.bottom + offsetHeight + 2 * GAP < innerHeight;
  style.left = `${Math.max(GAP, Math.min(button.left, innerWidth - offsetWidth - GAP))}px`;
  style.top = `${fitsBelow ? button.bottom + GAP : Math.max(GAP, button.top - offsetHeight - GAP)}px`;
}

function walk(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isTaken = event.defaultPrevented;
  // No key here is meant for the viewport or the shortcuts.
  event.stopPropagation();
  if (!step || isTaken) return;
  const stops = stopsIn(event.currentTarget as HTMLElement);
  stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
  event.preventDefault();
}

function stopsIn(panel: HTMLElement): HTMLElement[] {
  return [...panel.querySelectorAll<HTMLElement>('button:enabled, input')];
}
