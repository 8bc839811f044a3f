import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join, resolve, sep } from 'node:path';
import { TransomError } from '../../../engine/error.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { reasonOf } from '../../node/system-error.ts';
import { packageFolder, packEngine } from '../pack-engine.ts';
import { printResult } from '../report.ts';

const TARBALL = `vendor/${manifest.name}-${manifest.version}.tgz`;
const TOOLS = ['@types/node', 'typescript', 'vite', 'vitest'] as const;

/** Vite reads a path as a URL or a pattern, and npm puts the project's in PATH. */
const BREAKS_TOOLS = new RegExp(`[#?*%${delimiter}\\p{Cc}]`, 'u');

export async function newGame(folder: string): Promise<void> {
  const path = resolve(folder);
  requireUsableName(path);
  try {
    requireEmpty(folder);
    await fillOrUndo(path);
  } catch (cause) {
    if (cause instanceof TransomError) throw cause;
    const message = `Cannot make a game in ${folder}: ${reasonOf(cause)}.`;
    throw new TransomError({ code: 'cannot-write', message, fix: 'Give another folder.' }, { cause });
  }
  const steps = [...(path === resolve() ? [] : [`cd ${forShell(folder)}`]), 'npm install', 'npm run dev'];
  printResult(`Made a game in ${folder}. To play it:\n\n${steps.map((step) => `  ${step}`).join('\n')}`);
}

function requireUsableName(path: string): void {
  const refuse = (reason: string): never => {
    const message = `${JSON.stringify(path)} ${reason}.`;
    throw new TransomError({ code: 'bad-folder-name', message, fix: 'Give a plainer path, such as my-game.' });
  };
  const [character] = BREAKS_TOOLS.exec(path) ?? [];
  if (character) refuse(`has ${JSON.stringify(character)} in it, which Vite or npm cannot work with`);
  if (basename(path) !== basename(path).trim()) refuse('has a name that begins or ends with a space');
  if (path.split(sep).includes('node_modules')) refuse('is or lies in node_modules, which npm may empty');
}

function requireEmpty(folder: string): void {
  if (!existsSync(folder)) return;
  const fix = 'Give a folder that is new or empty.';
  if (!statSync(folder).isDirectory()) throw new TransomError({ code: 'not-a-folder', message: `${folder} is a file.`, fix });
  const [first] = readdirSync(folder);
  if (first) throw new TransomError({ code: 'folder-not-empty', message: `${folder} is not empty: it holds ${first}.`, fix });
}

/** Half a game would make the next try fail too. */
async function fillOrUndo(path: string): Promise<void> {
  const outermostMade = mkdirSync(path, { recursive: true });
  try {
    await fill(path);
  } catch (error) {
    for (const made of outermostMade ? [outermostMade] : readdirSync(path)) rmSync(resolve(path, made), { recursive: true });
    throw error;
  }
}

async function fill(path: string): Promise<void> {
  cpSync(join(packageFolder(), 'templates/starter'), path, { recursive: true });
  // npm leaves any .gitignore out of a package.
  renameSync(join(path, '_gitignore'), join(path, '.gitignore'));
  writeFileSync(join(path, 'package.json'), `${JSON.stringify(manifestOf(basename(path)), null, 2)}\n`);
  mkdirSync(join(path, 'vendor'));
  await packEngine(join(path, TARBALL));
}

function manifestOf(folderName: string): object {
  return {
    name: packageName(folderName),
    private: true,
    type: 'module',
    scripts: { dev: 'vite', build: 'tsc && vite build', preview: 'vite preview', test: 'vitest run' },
    dependencies: { [manifest.name]: `file:${TARBALL}` },
    devDependencies: Object.fromEntries(TOOLS.map((name) => [name, manifest.devDependencies[name]])),
  };
}

/** npm allows fewer names than a disk does, and none that a dependency has. */
function packageName(folderName: string): string {
  const plain = folderName.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const name = plain.match(/[a-z0-9]+/g)?.join('-') ?? 'game';
  return [manifest.name, ...TOOLS].includes(name) ? `${name}-game` : name.slice(0, 200);
}

function forShell(folder: string): string {
  const path = folder.startsWith('-') ? `./${folder}` : folder;
  if (/^[\p{L}\p{N}_./-]+$/u.test(path)) return path;
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
