import { find } from './dom.ts';

/** Each has its own stretch of the bar. */
const STAGES = {
  fetching: { text: 'Fetching the engine', from: 0.02, to: 0.5 },
  compiling: { text: 'Compiling shaders', from: 0.5, to: 0.6 },
  building: { text: 'Building the exhibits', from: 0.6, to: 1 },
};

/** The bar never goes back. */
export function showProgress(stage: keyof typeof STAGES, share: number): void {
  const { text, from, to } = STAGES[stage];
  const [bar, value] = [find<HTMLProgressElement>('progress'), from + (to - from) * share];
  if (value < bar.value) return;
  bar.value = value;
  find('#stage').textContent = text;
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
}
