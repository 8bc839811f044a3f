// Builds the small examples and their index page as a folder of static files.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { catalogue, inExamples } from './catalogue.mjs';

export async function buildExamples(outdir) {
  const entryPoints = ['page/play.ts', 'page/play.html', 'page/style.css', 'worker/worker.ts'].map((path) => inExamples(`small/${path}`));
  const loader = { '.wgsl': 'text', '.html': 'copy' };
  await build({ entryPoints, entryNames: '[name]', outdir, loader, bundle: true, splitting: true, format: 'esm', external: ['node:*'] });
  copyFileSync(inExamples('blender/rooms.glb'), join(outdir, 'rooms.glb'));
  for (const { name, source, picture } of catalogue()) {
    copyFileSync(inExamples(source), join(outdir, `${name}.txt`));
    copyFileSync(inExamples(picture), join(outdir, `${name}.webp`));
  }
  const page = readFileSync(inExamples('small/page/index.html'), 'utf8');
  writeFileSync(join(outdir, 'index.html'), page.replace('<!-- cards -->', catalogue().map(card).join('\n')));
}

function card({ name, title, idea }) {
  const target = name === 'headless' ? `${name}.txt` : `play.html?name=${name}`;
  const picture = `<a href="${target}"><img src="${name}.webp" alt="${title}"></a>`;
  return `<article>${picture}<h2>${title}</h2><p>${idea} <a href="${name}.txt">Source</a></p></article>`;
}
