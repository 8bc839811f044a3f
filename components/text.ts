import { component } from '../engine/ecs/component.ts';
import { type FieldOptions, field, leaf } from '../engine/ecs/fields.ts';
import type { Field } from '../engine/ecs/schema.ts';
import { Transform } from './transform.ts';

type Pair = readonly [across: number, down: number];

/** `longest` is in UTF-16 units, as `length` counts them. */
function shortString(initial: string, longest: number, options: FieldOptions): Field<string, string, string[]> {
  const { kind, layout } = field.string(initial);
  const expects = `a string of at most ${longest} characters`;
  const description = { kind, layout, expects, jsonSchema: { type: 'string', maxLength: longest } };
  return leaf(initial, options, description, (input) => (typeof input === 'string' && input.length <= longest ? input : undefined));
}

/** Writing in the entity's XY plane, read from +Z. `textPlugin` draws it. */
export const Text = component(
  'Text',
  {
    text: shortString('', 2000, { doc: 'Shown as it is, with no markup. A newline starts a paragraph.' }),
    font: shortString('sans-serif', 200, { doc: 'Font families, best first, with commas between.' }),
    weight: field.integer(400, { min: 1, max: 1000, doc: '400 is regular and 700 is bold.' }),
    style: field.choice(['normal', 'italic'], { doc: 'Upright or slanted.' }),
    size: field.number(0.2, { above: 0, doc: 'The font size, or em, in metres.' }),
    color: field.color('#ffffff', { doc: 'Of the letters. Colour emoji keep their own.' }),
    opacity: field.number(1, { min: 0, max: 1, doc: 'Of the letters, their outline and emoji.' }),
    align: field.choice(['center', 'start', 'end', 'left', 'right'], { doc: '"start" and "end" follow the direction of each paragraph.' }),
    anchor: field.vector<Pair>([0.5, 0.5], {
      doc: 'The point of the block that is at the origin: [0, 0] is top left, [1, 1] bottom right.',
    }),
    lineHeight: field.number(1.25, { above: 0, doc: 'From one baseline to the next, in ems.' }),
    wrapWidth: field.optional(field.number(1, { above: 0 }), {
      doc: 'The width of the block in metres, or null to fit the longest paragraph.',
    }),
    direction: field.choice(['auto', 'ltr', 'rtl'], { doc: 'With "auto", the first letter of each paragraph decides.' }),
    language: shortString('', 35, { doc: 'A tag such as "ja", which chooses among the regional forms of a script.' }),
    outlineWidth: field.number(0, { min: 0, max: 0.25, doc: 'How far an outline reaches beyond the letters, in ems.' }),
    outlineColor: field.color('#000000', { doc: 'Of that outline.' }),
    unlit: field.boolean(true, { doc: 'Show the colours as they are. Otherwise it is lit like matt paint.' }),
    doubleSided: field.boolean(false, { doc: 'Whether it also shows from behind, mirrored.' }),
  },
  { requires: [Transform] },
);
