import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import type { StructField } from '../../../../engine/ecs/fields.ts';
import type { Field, FieldKind } from '../../../../engine/ecs/schema.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { type Binding, blankOf } from './binding.ts';
import { STRAY, strayKeysOf } from './component-binding.ts';
import { EntityField } from './entity-field.tsx';
import { enter, type FieldProps } from './field-props.ts';
import { NumberField, RotationField, VectorField } from './number-fields.tsx';
import { BooleanField, ChoiceField, ColorField, JsonField, PathField, StringField } from './plain-fields.tsx';

/** What goes beside a field's name. */
const CONTROLS: Readonly<Record<FieldKind, FunctionComponent<FieldProps>>> = {
  number: NumberField,
  integer: NumberField,
  boolean: BooleanField,
  string: StringField,
  color: ColorField,
  choice: ChoiceField,
  vector: VectorField,
  quaternion: RotationField,
  entity: EntityField,
  entityId: EntityField,
  asset: PathField,
  optional: OptionalField,
  list: ListField,
  struct: () => null,
};

/** A longer list is edited as JSON. */
const MOST_ITEMS = 24;

interface RowProps extends FieldProps {
  readonly title: string;
  /** In place of the button that resets it. */
  readonly last?: ComponentChildren;
}

/** A field's name, its control, and beneath those its parts. */
export function FieldRow({ title, last, ...props }: RowProps): VNode {
  const { label, field, written, fits, isMixed } = props.binding;
  const isWritten = written !== undefined;
  return (
    <>
      <div class={fits ? 'row' : 'row invalid'}>
        <span class={isWritten ? 'label written' : 'label'} title={[title, field.doc].filter(Boolean).join('\n')}>
          {title}
          {isMixed && (
            <span
              class="mixed"
              role="img"
              aria-label={`${label} differs`}
              title="The selected entities differ here. This is the last one's."
            >
              ≠
            </span>
          )}
        </span>
        <div class="control">
          <Control {...props} />
        </div>
        {last ?? (isWritten && <IconButton icon="reset" label={`Reset ${label}`} onClick={() => enter(props, () => undefined)} />)}
      </div>
      {fits && <Parts {...props} />}
    </>
  );
}

/** Of a struct. Any that it does not declare come last, so that they can be taken out. */
export function FieldRows({ desk, binding, keys = keysOf(binding) }: FieldProps & { readonly keys?: readonly string[] }): VNode {
  return (
    <>
      {keys.map((key) => (
        <FieldRow key={key} desk={desk} title={titleOf(key)} binding={binding.part(key)} />
      ))}
      {strayKeysOf(binding).map((key) => (
        <FieldRow key={key} desk={desk} title={key} binding={binding.part(key, STRAY)} />
      ))}
    </>
  );
}

/** "castsShadows" is "Casts shadows". */
function titleOf(key: string): string {
  return key.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());
}

function keysOf({ field }: Binding): string[] {
  return Object.keys((field as StructField).fields);
}

function Control(props: FieldProps): VNode {
  const Chosen = props.binding.fits ? CONTROLS[props.binding.field.kind] : JsonField;
  return <Chosen {...props} />;
}

function OptionalField(props: FieldProps): VNode {
  const { label, field, value } = props.binding;
  const other = value === null ? (field.default ?? blankOf(field.inner as Field)) : null;
  const toggle = (): void => enter(props, () => (other === field.default ? undefined : other));
  return (
    <>
      <input type="checkbox" aria-label={`Has ${label}`} checked={value !== null} onChange={toggle} />
      {value === null ? <span class="faint">None</span> : <Control desk={props.desk} binding={props.binding.inner()} />}
    </>
  );
}

function ListField(props: FieldProps): VNode {
  const { label, field, value } = props.binding;
  const { length } = value as unknown[];
  if (length > MOST_ITEMS) return <JsonField {...props} />;
  const add = (): void => enter(props, (list) => [...(list as unknown[]), blankOf(field.inner as Field)]);
  return (
    <>
      <span class="faint">{length === 1 ? '1 item' : `${length} items`}</span>
      <IconButton icon="add" label={`Add to ${label}`} onClick={add} />
    </>
  );
}

function Parts(props: FieldProps): VNode | null {
  const { desk, binding } = props;
  const { field, value } = binding;
  if (field.kind === 'optional' && value !== null) return <Parts desk={desk} binding={binding.inner()} />;
  if (field.kind !== 'struct' && (field.kind !== 'list' || (value as unknown[]).length > MOST_ITEMS)) return null;
  const itemRow = (_: unknown, place: number): VNode => {
    const item = binding.item(place);
    const remove = (): void => enter(props, (list) => (list as unknown[]).toSpliced(place, 1));
    return (
      <FieldRow
        key={place}
        desk={desk}
        title={`${place + 1}`}
        binding={item}
        last={<IconButton icon="close" label={`Remove ${item.label}`} onClick={remove} />}
      />
    );
  };
  return <div class="parts">{field.kind === 'struct' ? <FieldRows {...props} /> : (value as unknown[]).map(itemRow)}</div>;
}
