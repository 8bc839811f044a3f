// Makes docs/api.md from the declarations that the compiler emits.
import { Declarations } from './declarations.mjs';
import { signatureOf } from './signature.mjs';

/** An export of the main entry belongs to the first subject whose pattern its file matches. */
const SUBJECTS = [
  ['The App', 'ecs.md#the-app', /^engine\/(app\/|error)|core-plugins/],
  ['The ECS', 'ecs.md', /^engine\/ecs\/(?!asset-field|dormant)|components\/name/],
  ['Transforms', 'ecs.md#transforms', /transform|^engine\/math/],
  ['Rooms and portals', 'portals.md', /\/(portals?|room|rims?|view)[./]/],
  ['Wiring', 'wiring.md', /wiring/],
  ['Drawing', 'rendering.md', /\/(camera|device|gpu|light|material|mesh|geometry|quality|render|stats|visibility)[./]/],
  ['Animation', 'animation.md', /animation|\/(clip|skeleton)\./],
  ['Particles', 'particles.md', /particles/],
  ['Text', 'text.md', /\/text[./]/],
  ['Sound', 'sound.md', /audio/],
  ['Queries through portals', 'queries.md', /physics\/(queries|route)/],
  ['Physics', 'physics.md', /physics|characters\/plugin/],
  ['Characters', 'characters.md', /character/],
  ['Input', 'input.md', /input|first-person/],
  ['Levels and checks', 'levels.md', /\/(levels?|checks)[./]/],
  ['Assets', 'assets.md', /asset|web-files/],
  ['Models', 'models.md', /model/],
  ['Saves', 'saves.md', /saves/],
  ['Staging and streaming', 'streaming.md', /staging|streaming|dormant/],
  ['In a page', 'browsers.md', /hosts\/browser|components\/page/],
];

const OTHER_ENTRIES = [
  ['`transom-engine/node`', 'command.md#drawing-from-your-own-node-program', 'hosts/node/index.ts'],
  ['`transom-engine/worker`', 'browsers.md', 'hosts/worker/index.ts'],
  ['`transom-engine/editor`', 'editor.md', 'hosts/editor/index.ts'],
  ['`transom-engine/net`', 'shared-play.md', 'hosts/net/index.ts'],
];

/** The machinery of inference and storage, which would bury the signatures that lean on it. */
const UNSHOWN = /^engine\/ecs\/(schema|column)\.ts$/;

const INTRODUCTION = `<!-- Made from the declarations by: npx vitest run tests/api.test.ts --update -->

# API reference

Every export, by subject. Import it from \`transom-engine\` unless its heading names another entry point. A component is shown with the
values that \`world.get\` gives; [Components](components.md) has each field's default and meaning. A type that is marked as not exported is
shown once, with the first export that uses it.`;

/** `folder` holds the emitted files. Gives the `text`, and the names of the exports that are `undocumented`. */
export function apiPage(folder) {
  const declarations = new Declarations(folder);
  const main = declarations.exportsOf('index.ts');
  const sections = [
    ...SUBJECTS.map((subject) => [subject[0], subject[1], main.filter((item) => subjectOf(item) === subject)]),
    ...OTHER_ENTRIES.map(([title, guide, file]) => [title, guide, declarations.exportsOf(file)]),
  ];
  const all = sections.flatMap(([, , items]) => items);
  const shown = new Set(all);
  const contents = sections.map(([title]) => `- [${title}](#${title.toLowerCase().replaceAll(' ', '-').replace(/[`/]/g, '')})`);
  const body = sections.flatMap(([title, guide, items]) => [
    `## ${title}`,
    `The guide is [${guide.replace(/#.*/, '')}](${guide}).`,
    ...items.toSorted((a, b) => a.name.localeCompare(b.name, 'en')).map((item) => entryFor(item, declarations, shown)),
  ]);
  const undocumented = all.filter(({ parts }) => parts.every(({ doc }) => !doc)).map(({ file, name }) => `${file}: ${name}`);
  return { text: `${[INTRODUCTION, contents.join('\n'), ...body].join('\n\n')}\n`, undocumented };
}

function subjectOf({ file, name }) {
  const subject = SUBJECTS.find(([, , pattern]) => pattern.test(file));
  if (!subject) throw new Error(`${name} belongs to no subject. Match ${file} in SUBJECTS, in tools/api/page.mjs.`);
  return subject;
}

/** Adds to `shown` the types that it brings along. */
function entryFor(item, declarations, shown) {
  const items = [item];
  const code = [];
  for (const each of items) {
    for (const { node, doc } of each.parts) {
      const { text, mentions } = signatureOf(each, node);
      code.push(each === item ? text : `\n${asComment(`Not exported. ${doc}`)}\n${text}`);
      for (const mentioned of mentions.map(([file, name]) => declarations.find(file, name))) {
        if (!mentioned || shown.has(mentioned) || UNSHOWN.test(mentioned.file)) continue;
        shown.add(mentioned);
        items.push(mentioned);
      }
    }
  }
  const docs = item.parts.flatMap(({ doc }) => doc || []);
  return [`### \`${item.name}\``, ...docs, `\`\`\`typescript\n${code.join('\n')}\n\`\`\``].join('\n\n');
}

function asComment(text) {
  return text.trim().replace(/^/gm, '// ');
}
