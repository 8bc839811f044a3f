import type { Display, Reporter } from './reports.ts';

/** Reports the canvas's size and whether the page shows, at once and when they change. The result looks for a new pixel ratio. */
export function watchDisplay(canvas: HTMLCanvasElement, report: Reporter, signal: AbortSignal): () => void {
  const tell = (display: Partial<Display>): void => report({ kind: 'display', display });
  let pixelRatio = devicePixelRatio;
  pinNaturalSize(canvas, signal);
  tell({ width: canvas.clientWidth, height: canvas.clientHeight, pixelRatio, visible: !document.hidden });

  const observer = new ResizeObserver(([{ contentRect }]) => tell({ width: contentRect.width, height: contentRect.height }));
  observer.observe(canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  document.addEventListener('visibilitychange', () => tell({ visible: !document.hidden }), { signal });

  return () => {
    if (pixelRatio === devicePixelRatio) return;
    pixelRatio = devicePixelRatio;
    tell({ pixelRatio });
  };
}

/**
 * Where CSS leaves a side open, a canvas takes its size or its shape from its pixels, and fitting those to it would grow it without
 * end. This cuts that tie until the signal.
 */
function pinNaturalSize(canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const { style, width, height } = canvas;
  const { contain, containIntrinsicSize, aspectRatio } = style;
  const shapeIsNatural = /^(auto|$)/.test(getComputedStyle(canvas).aspectRatio);
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (shapeIsNatural) style.aspectRatio = `auto ${width} / ${height}`;
  signal.addEventListener('abort', () => Object.assign(style, { contain, containIntrinsicSize, aspectRatio }));
}
