import { find } from './dom.ts';

/** Resolves once the page has had the chance to draw it. */
export function showProgress(share: number, stage: string): Promise<void> {
  find<HTMLProgressElement>('progress').value = share;
  find('#stage').textContent = stage;
  return new Promise((resolve) => setTimeout(resolve));
}

export function hideLoading(): void {
  find('#loading').classList.add('done');
}

/** The engine's errors say what went wrong and what to do about it. */
export function showFailure(error: unknown): void {
  find('#loading').classList.remove('done');
  for (const part of ['progress', '#stage']) find(part).hidden = true;
  Object.assign(find('#failure'), { textContent: error instanceof Error ? error.message : String(error), hidden: false });
  find<HTMLDialogElement>('dialog').close();
  document.exitPointerLock?.();
}
