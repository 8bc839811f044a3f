// The parts of `PAGE` that every command's script uses.
import type { LoadProgress } from '../../../engine/assets/progress.ts';
import { TransomError } from '../../../engine/error.ts';

export function showError(error: unknown): void {
  const panel = find('#error');
  panel.textContent = error instanceof TransomError ? error.message : String(error);
  panel.hidden = false;
  document.exitPointerLock();
}

export function onUncaught(listener: (error: unknown) => void): void {
  addEventListener('error', (event) => listener(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => listener(event.reason));
}

export function showProgress({ fraction }: LoadProgress): void {
  find<HTMLProgressElement>('progress').value = fraction;
}

export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}
