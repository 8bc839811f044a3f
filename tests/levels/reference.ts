// Writes the text of docs/components.md and level.schema.json from the declarations.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as api from 'transom-engine';
import { LEVEL_COMPONENTS, SAVE_COMPONENTS } from '../../components/catalog.ts';
import { toValue } from '../../engine/ecs/component.ts';
import { LEVEL_SETTINGS } from '../../systems/levels/format.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));

const sources = ['components', 'engine', 'systems']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(root, folder, file)))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => readFileSync(path, 'utf8'))
  .join('\n');

/** The doc comment on the declaration, as one line. */
function commentOn(name) {
  const comment = sources.match(new RegExp(String.raw`/\*\*((?:(?!\*/)[^])*)\*/\s*export const ${name}\b`));
  return comment?.[1].replace(/\s*\n\s*\*?/g, '').trim();
}

// Cut rather than rounded, so that a bound such as π/2 is still valid when it is copied from the page.
const shortened = (text) => text.replace(/(\d\.\d{6})\d{3,}/g, '$1…');
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

function rowsOf(fields, prefix = '') {
  return Object.entries(fields).flatMap(([key, field]) => {
    if (field.kind === 'struct') return rowsOf(field.fields, `${prefix}${key}.`);
    const initial = JSON.stringify(field.default).replaceAll(',', ', ');
    const expects = ['entity', 'entityId'].includes(field.kind) ? 'the name of an entity, or null' : field.expects;
    const own = (values) => row([`\`${prefix}${key}\``, `\`${shortened(initial)}\``, values, field.doc]);
    if (field.kind !== 'optional' || field.inner.kind !== 'struct') return own(shortened(expects));
    const first = Object.keys(fields).find((other) => fields[other].inner?.fields === field.inner.fields);
    if (first !== key) return own(`as for \`${prefix}${first}\``);
    return [own('an object with the fields below, or null'), ...rowsOf(field.inner.fields, `${prefix}${key}.`)];
  });
}

function fieldsOf({ kind, fields }) {
  if (kind === 'relation') return 'In a level, write the name of an entity.';
  const rows = rowsOf(fields);
  if (rows.length === 0) return 'It has no fields: in a level, write `{}`.';
  return ['| Field | Default | Valid values | Meaning |', '| --- | --- | --- | --- |', ...rows].join('\n');
}

function requirementsOf({ requires = [] }) {
  const required = requires.map((item) => toValue(item).type).filter((type) => LEVEL_COMPONENTS.includes(type));
  return required.length > 0 && `It brings ${required.map(({ name }) => `\`${name}\``).join(' and ')} with it.`;
}

function sectionOn(type) {
  const summary = [commentOn(type.name), requirementsOf(type)].filter(Boolean).join(' ');
  return [`### ${type.name}`, summary, fieldsOf(type)].filter(Boolean);
}

export function componentsPage() {
  const otherSettings = Object.values(api).filter((value) => value.kind === 'settings' && !LEVEL_SETTINGS.includes(value));
  const blocks = [
    '<!-- Made from the declarations by: npx vitest run tests/levels/reference.test.ts --update -->',
    '# Components and settings',
    'Names and fields are the same in TypeScript and in [levels](levels.md). A field that is left out takes its default.',
    '## Components',
    ...LEVEL_COMPONENTS.flatMap(sectionOn),
    '## Components that saves write',
    'They let a [save](saves.md) resume exactly. Entities in them are written as names.',
    ...SAVE_COMPONENTS.flatMap(sectionOn),
    '## Settings',
    "Give these in a level's `resources`, or with `world.configure`.",
    ...LEVEL_SETTINGS.flatMap(sectionOn),
    '## Settings that a level cannot give',
    'Give these with `world.configure`.',
    ...otherSettings.sort((a, b) => a.name.localeCompare(b.name, 'en')).flatMap(sectionOn),
  ];
  return formatted('docs/components.md', `${blocks.join('\n\n')}\n`);
}

export function schemaFile() {
  return formatted('level.schema.json', JSON.stringify(api.levelSchema(), null, 2));
}

/** Biome checks these files along with all the others, so it lays them out. */
function formatted(path, input) {
  const command = ['node_modules/@biomejs/biome/bin/biome', 'format', `--stdin-file-path=${path}`];
  return execFileSync(process.execPath, command, { cwd: root, input, encoding: 'utf8' });
}
