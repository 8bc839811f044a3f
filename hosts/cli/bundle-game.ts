import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Message, Plugin, PluginBuild } from 'esbuild';
import { TransomError } from '../../engine/error.ts';

const ENGINE = /^transom-engine(\/node|\/editor|\/net)?$/;
const RAPIER = '@dimforge/rapier3d-compat';

/** A module for this process to import. It gets the running engine, whichever copy may be installed beside the game. */
export function bundleForNode(game: string, outfile: string): Promise<string> {
  const path = requireGame(game);
  return bundle(game, {
    entryPoints: [path],
    outfile,
    platform: 'node',
    // CommonJS dependencies need `require` for Node's own modules.
    banner: { js: `const require = (await import('node:module')).createRequire(${JSON.stringify(path)});` },
    plugins: [thisEngine({ external: true }), { name: 'import-meta', setup: keepImportMeta }],
  });
}

/**
 * The script of a page: an entry of dist/, the engine and the game. It calls the entry's `start` with the JSON `input` and the game's
 * module or, if the game is at fault, its `showError`.
 */
export async function bundleForBrowser(
  entry: string,
  input: unknown,
  game: string | undefined,
  options: BuildOptions = {},
): Promise<string> {
  const resolveDir = engineFolder();
  const plugins = [thisEngine({ external: false }), { name: 'rapier-apart', setup: keepRapierApart }];
  const script = (statement: string): Promise<string> => {
    const contents = `import { start, showError } from './${entry}.js'; ${statement};`;
    return bundle(game ?? 'The page', { ...options, stdin: { contents, resolveDir }, plugins });
  };
  const json = JSON.stringify;
  if (!game) return script(`start(${json(input)})`);
  try {
    return await script(`start(${json(input)}, { name: ${json(game)}, load: () => import(${json(requireGame(game))}) })`);
  } catch (error) {
    return script(`showError(${json((error as Error).message)})`);
  }
}

/** A page's other script, which it fetches only if it comes to need physics. */
export function bundleRapier(): Promise<string> {
  return bundle('Rapier', {
    stdin: { contents: `export * from '${RAPIER}';`, resolveDir: engineFolder() },
    sourcemap: false,
    minify: true,
  });
}

async function bundle(name: string, options: BuildOptions): Promise<string> {
  // A command with nothing to bundle starts sooner without it.
  const { build } = await import('esbuild');
  try {
    const shared: BuildOptions = { bundle: true, format: 'esm', sourcemap: 'inline', loader: { '.wgsl': 'text' }, logLevel: 'silent' };
    const { outputFiles } = await build({ ...shared, ...options, target: 'es2023', keepNames: true, write: false });
    return outputFiles[0].text;
  } catch (cause) {
    const { errors } = cause as Partial<BuildFailure>;
    if (!errors) throw cause;
    const message = `${name} does not compile:\n${errors.map(describeMessage).join('')}`;
    throw new TransomError({ code: 'game-syntax', message, fix: 'Correct it and try again.' }, { cause });
  }
}

function describeMessage({ location, text }: Message): string {
  return location ? `  ${location.file}:${location.line}:${location.column + 1}: ${text}\n` : `  ${text}\n`;
}

function requireGame(game: string): string {
  if (existsSync(game)) return resolve(game);
  throw new TransomError({ code: 'game-missing', message: `There is no game module ${game}.`, fix: 'Give --game the path of a file.' });
}

function engineFile(specifier: string): string {
  return createRequire(import.meta.url).resolve(specifier);
}

function engineFolder(): string {
  return dirname(engineFile('transom-engine'));
}

function keepRapierApart({ onResolve }: PluginBuild): void {
  onResolve({ filter: new RegExp(`^${RAPIER}$`) }, ({ importer }) =>
    importer.startsWith(engineFolder()) ? { path: './rapier.js', external: true } : undefined,
  );
}

function thisEngine({ external }: { readonly external: boolean }): Plugin {
  const locate = (specifier: string): string => (external ? pathToFileURL(engineFile(specifier)).href : engineFile(specifier));
  return {
    name: 'this-engine',
    setup: ({ onResolve }: PluginBuild): void => onResolve({ filter: ENGINE }, ({ path }) => ({ path: locate(path), external })),
  };
}

/** Each source file goes on knowing where it is, so that it can find the files beside it. */
function keepImportMeta({ onLoad, esbuild }: PluginBuild): void {
  onLoad({ filter: /\.m?[jt]s$/ }, async ({ path }) => {
    const source = await readFile(path, 'utf8');
    if (!source.includes('import.meta')) return undefined;
    const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
    const define = Object.fromEntries(Object.entries(meta).map(([key, value]) => [`import.meta.${key}`, JSON.stringify(value)]));
    const loader = extname(path).endsWith('ts') ? 'ts' : 'js';
    const { code } = await esbuild.transform(source, { loader, define, sourcefile: path, sourcemap: 'inline' });
    return { contents: code };
  });
}
