// The small examples, each described by the comment that it opens with.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const NAMES = ['two-rooms', 'recursion', 'custom-component', 'custom-material', 'blender-level', 'worker', 'split-screen', 'headless'];

export const inExamples = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

export function catalogue() {
  return NAMES.map((name) => {
    const source = name === 'worker' ? 'small/worker/page.ts' : `small/${name}.ts`;
    const [, title, idea] = /^\/\/ (.+?): (.+)/.exec(readFileSync(inExamples(source), 'utf8'));
    return { name, source, title, idea: idea[0].toUpperCase() + idea.slice(1), picture: `small/pictures/${name}.webp` };
  });
}
