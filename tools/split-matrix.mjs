// wgpu-matrix makes each family of functions inside a closure, so a game's bundler would have to keep all 39 KB of it.
// This esbuild plugin takes the same functions into the build as plain modules, one a family, of which a game keeps only what it calls.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const LIBRARY = fileURLToPath(import.meta.resolve('wgpu-matrix'));
const namespace = 'wgpu-matrix';

const IMPORT = /^import \{ ([\w, ]+) \} from 'wgpu-matrix';$/m;
/** How one family gets hold of another. */
const BORROWING = /^ {4}const (\w+) = getAPI\S*\(Ctor\);$/gm;
const SCRATCH = /^( {4}const \w+ = )(?=new |\w+\.create\()/gm;

const importOf = (name, family) => `import * as ${name} from '${namespace}:${family}';`;

/** `family` is one of the 64-bit ones, such as `vec3d`. */
function moduleOf(family) {
  const library = readFileSync(LIBRARY, 'utf8');
  const [, suffix] = library.match(new RegExp(`${family.replace(/d$/, '')}: getAPI(\\S*)\\(`)) ?? [];
  if (suffix === undefined || !family.endsWith('d')) throw new Error(`wgpu-matrix has no 64-bit family called ${family}.`);
  const start = library.indexOf('\n', library.indexOf(`function getAPIImpl${suffix}(Ctor)`));
  const body = library
    .slice(start, library.indexOf('\n}', start))
    .replace(BORROWING, (_, name) => importOf(name, `${name}d`))
    .replace(SCRATCH, '$1/* @__PURE__ */ ')
    .replace(/^ {4}return \{$/m, 'export {');
  const [notice] = library.match(/(?<=^\/\*).*/);
  return `/*!${notice}\nconst Ctor = Float64Array;\n${library.match(/^let EPSILON = .*/m)[0]}${body}`;
}

export function splitMatrix({ onResolve, onLoad }) {
  onResolve({ filter: /^wgpu-matrix:/ }, ({ path }) => ({ path: path.split(':')[1], namespace, sideEffects: false }));
  onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: moduleOf(path) }));
  // esbuild drops a namespace's unused members only in the file that imports it as one.
  onLoad({ filter: /\.ts$/ }, ({ path }) => {
    const byFamily = (_, names) => names.replace(/(\w+),?/g, (_, name) => importOf(name, name));
    return { contents: readFileSync(path, 'utf8').replace(IMPORT, byFamily), loader: 'ts' };
  });
}
