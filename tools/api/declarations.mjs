// Reads the .d.ts files that the compiler emits, with the parser that Vite carries.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseSync } from 'vite';

/** The files under one folder. A file is named by its source, such as `engine/app/app.ts`. */
export class Declarations {
  #folder;
  #modules = new Map();

  constructor(folder) {
    this.#folder = folder;
  }

  /** What an entry point exports. */
  exportsOf(file) {
    const { imports } = this.#module(file);
    return [...imports.keys()].map((name) => this.find(file, name) ?? fail(`${file} exports ${name}, which is not declared.`));
  }

  /** What `name` means in `file`, as `{ name, file, source, parts }`, if it is the engine's. A value and a type are two parts. */
  find(file, name) {
    if (!file) return undefined;
    const { imports, declared } = this.#module(file);
    const origin = imports.get(name);
    return origin ? this.find(origin.file, origin.name) : declared.get(name);
  }

  #module(file) {
    if (!this.#modules.has(file)) this.#modules.set(file, readModule(this.#folder, file));
    return this.#modules.get(file);
  }
}

/** The source that an import in `file` leads to, or nothing for a package. */
export function importedFile(file, specifier) {
  return specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : undefined;
}

function readModule(folder, file) {
  const source = readFileSync(join(folder, file.replace(/\.ts$/, '.d.ts')), 'utf8');
  const { program, comments, errors } = parseSync('module.d.ts', source);
  if (errors.length > 0) fail(`${file}: ${errors[0].message}`);
  const [imports, declared] = [new Map(), new Map()];
  for (const statement of program.body) {
    for (const { imported, local, exported } of statement.source ? statement.specifiers : []) {
      imports.set((exported ?? local).name, { file: importedFile(file, statement.source.value), name: (imported ?? local).name });
    }
    const node = statement.declaration ?? statement;
    const name = (node.declarations?.[0] ?? node).id?.name;
    if (!name) continue;
    if (!declared.has(name)) declared.set(name, { name, file, source, parts: [] });
    declared.get(name).parts.push({ node, doc: docBefore(statement, source, comments) });
  }
  return { imports, declared };
}

function docBefore(statement, source, comments) {
  const comment = comments.findLast(({ end }) => end <= statement.start);
  if (!comment?.value.startsWith('*') || source.slice(comment.end, statement.start).trim() !== '') return '';
  return comment.value.replace(/^ *\* ?/gm, '').trim();
}

function fail(message) {
  throw new Error(message);
}
