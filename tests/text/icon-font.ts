import { readdirSync, readFileSync } from 'node:fs';

/** Playwright brings an icon font, which no machine has installed. */
export function iconFont() {
  const folder = new URL('../../node_modules/playwright-core/lib/', import.meta.url);
  const file = readdirSync(folder, { recursive: true }).find((name) => /codicon.*\.ttf$/.test(name));
  return readFileSync(new URL(file, folder));
}
