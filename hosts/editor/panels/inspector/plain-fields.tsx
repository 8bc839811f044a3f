import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AssetField } from '../../../../engine/ecs/asset-field.ts';
import { invalidValue } from '../../../../engine/ecs/schema.ts';
import { TransomError } from '../../../../engine/error.ts';
import { lineOf } from '../../document/json-text.ts';
import { TextInput } from '../controls/text-input.tsx';
import { enter, type FieldProps, tryOut } from './field-props.ts';

export function BooleanField(props: FieldProps): VNode {
  const { label, value } = props.binding;
  return <input type="checkbox" aria-label={label} checked={value as boolean} onChange={() => enter(props, () => !value)} />;
}

export function StringField(props: FieldProps): VNode {
  const { label, value } = props.binding;
  return <TextInput isMultiline dir="auto" aria-label={label} value={String(value)} onEnter={(text) => enter(props, () => text)} />;
}

export function ChoiceField(props: FieldProps): VNode {
  const { label, field, value } = props.binding;
  return (
    <select aria-label={label} value={value as string} onChange={({ currentTarget: { value: word } }) => enter(props, () => word)}>
      {(field.jsonSchema.enum as string[]).map((word) => (
        <option key={word} value={word}>
          {word}
        </option>
      ))}
    </select>
  );
}

export function ColorField(props: FieldProps): VNode {
  const { label, value } = props.binding;
  const [tried, setTried] = useState<string>();
  const show = (colour: string | undefined): void => {
    setTried(colour);
    tryOut(props, colour === undefined ? undefined : () => colour);
  };
  return (
    <>
      <input
        type="color"
        aria-label={`Pick ${label}`}
        value={tried ?? (value as string)}
        onInput={({ currentTarget }) => show(currentTarget.value)}
        onBlur={() => tried && show(undefined)}
        onChange={({ currentTarget: { value: colour } }) => {
          setTried(undefined);
          enter(props, () => colour);
        }}
      />
      <TextInput
        aria-label={label}
        value={tried ?? (value as string)}
        onEnter={(text) => enter(props, () => text.trim().replace(/^(?=\w{6}$)/, '#'))}
      />
    </>
  );
}

export function PathField(props: FieldProps): VNode {
  const { label, field, value } = props.binding;
  const placeholder = `Path of a ${(field as AssetField<unknown>).holds}`;
  return (
    <TextInput
      aria-label={label}
      placeholder={placeholder}
      value={(value as string | null) ?? ''}
      onEnter={(path) => enter(props, () => path.trim() || null)}
    />
  );
}

/** For what no other control can show. */
export function JsonField(props: FieldProps): VNode {
  const { label, value } = props.binding;
  return (
    <TextInput
      isMultiline
      class="json"
      aria-label={label}
      value={lineOf(value)}
      onEnter={(text) => enter(props, () => parseJson(label, text))}
    />
  );
}

export function parseJson(label: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new TransomError(invalidValue(label, text, 'JSON'), { cause });
  }
}
