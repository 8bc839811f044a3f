import { effect } from '@preact/signals';
import { render } from 'preact';
import type { Desk } from './desk.ts';
import { Shell } from './shell.tsx';
import { listenToShortcuts } from './shortcuts.ts';
import controls from './styles/controls.css' with { type: 'text' };
import debug from './styles/debug.css' with { type: 'text' };
import inspector from './styles/inspector.css' with { type: 'text' };
import panels from './styles/panels.css' with { type: 'text' };
import share from './styles/share.css' with { type: 'text' };
import shell from './styles/shell.css' with { type: 'text' };
import stage from './styles/stage.css' with { type: 'text' };

/** Lays the panels over the page until the App is disposed. They are in a shadow root, so no style of the page's reaches them. */
export function mountPanels(desk: Desk, canvas: HTMLCanvasElement): void {
  const { editor, layout } = desk;
  const host = document.createElement('transom-editor');
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync([controls, shell, stage, panels, inspector, debug, share].join('\n'));
  root.adoptedStyleSheets = [sheet];
  document.body.append(host);
  const stopLending = effect(() => (layout.isHidden.value ? undefined : borrow(canvas, host)));
  const stopFollowing = effect(() => {
    if (editor.mode.value !== 'playing') layout.isHidden.value = false;
    else canvas.focus({ preventScroll: !layout.isHidden.value });
  });
  render(<Shell {...desk} />, root);
  listenToShortcuts(desk, root, editor.app.disposed);
  // A browser would leave the page to show a file that is dropped beside the view.
  for (const type of ['dragover', 'drop'] as const) {
    host.addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  }
  editor.app.onDispose(() => {
    stopFollowing();
    stopLending();
    render(null, root);
    host.remove();
  });
}

/** As the host's child it shows in the stage's slot, whatever the page had round it. The result puts it back. */
function borrow(canvas: HTMLCanvasElement, host: HTMLElement): () => void {
  const mark = document.createComment('The editor has the canvas.');
  canvas.replaceWith(mark);
  host.append(canvas);
  return () => mark.replaceWith(canvas);
}
