import { useEffect, useState } from 'preact/hooks';

/** Milliseconds: quick enough to follow, and slow enough to read. */
const INTERVAL = 250;

export interface Source<Reading> {
  /** Gives plain data. */
  read(): Reading;
  stop?(): void;
}

/** Reads a source a few times a second while the component is mounted and the page can be seen, and renders when the reading differs. */
export function usePolled<Reading>(open: () => Source<Reading>, inputs: readonly unknown[]): Reading | undefined {
  const [reading, setReading] = useState<Reading>();
  useEffect(() => {
    const source = open();
    let shown: string | undefined = '';
    const poll = (): void => {
      if (document.hidden) return;
      const latest = source.read();
      const text = JSON.stringify(latest);
      if (text !== shown) setReading(() => latest);
      shown = text;
    };
    poll();
    const timer = setInterval(poll, INTERVAL);
    return () => {
      clearInterval(timer);
      source.stop?.();
    };
  }, inputs);
  return reading;
}
