import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Quat, Vec3 } from '../../../../engine/ecs/fields.ts';
import type { Values } from '../../../../engine/ecs/schema.ts';
import { tidy } from '../../edits/pose.ts';
import { NumberInput, type Range } from '../controls/number-input.tsx';
import { anglesOf, DEGREE, rotationOf } from './angles.ts';
import type { Update } from './binding.ts';
import { enter, type FieldProps, tryOut } from './field-props.ts';

const AXES = ['x', 'y', 'z'];

interface DialProps extends FieldProps, Range {
  readonly label: string;
  readonly value: number;
  readonly unit?: string;
  /** Makes the field's value from this number. */
  updateFor(value: number): Update;
}

export function NumberField(props: FieldProps): VNode {
  const { label, field, value } = props.binding;
  const range = rangeOf(field.jsonSchema, field.default as number);
  const isAngle = field.kind === 'number' && /\bradians\b/i.test(field.doc) && !/\bmetres\b/i.test(field.doc);
  if (!isAngle) return <Dial {...props} {...range} label={label} value={value as number} updateFor={(typed) => () => typed} />;
  const [min, max] = [range.min, range.max].map((bound) => bound && Math.trunc(bound / DEGREE));
  const degrees = Number(((value as number) / DEGREE).toFixed(3));
  return <Dial {...props} {...{ label, min, max }} step={1} unit="°" value={degrees} updateFor={(typed) => () => tidy(typed * DEGREE)} />;
}

export function VectorField(props: FieldProps): VNode {
  const { label, field, value } = props.binding;
  const range = rangeOf(field.jsonSchema.items as Values, 1);
  const lanes = value as readonly number[];
  return (
    <div class={lanes.length === 3 ? 'lanes axes' : 'lanes'}>
      {lanes.map((lane, i) => (
        <Dial
          key={i}
          {...props}
          {...range}
          label={`${label} ${lanes.length === 3 ? AXES[i] : i + 1}`}
          value={lane}
          updateFor={(typed) => (vector) => (vector as number[]).with(i, typed)}
        />
      ))}
    </div>
  );
}

export function RotationField(props: FieldProps): VNode {
  const typed = useRef<Vec3 | undefined>(undefined);
  const angles = anglesOf(props.binding.value as Quat, typed.current);
  const updateFor = (axis: number, degrees: number): Update => {
    typed.current = angles.with(axis, degrees) as unknown as Vec3;
    return (rotation) => rotationOf(anglesOf(rotation as Quat, angles).with(axis, degrees) as unknown as Vec3);
  };
  return (
    <div class="lanes axes">
      {angles.map((angle, i) => (
        <Dial
          key={i}
          {...props}
          step={1}
          unit="°"
          label={`${props.binding.label} ${AXES[i]}`}
          value={angle}
          updateFor={(degrees) => updateFor(i, degrees)}
        />
      ))}
    </div>
  );
}

function Dial({ desk, binding, updateFor, ...input }: DialProps): VNode {
  return (
    <NumberInput
      {...input}
      onEnter={(typed) => enter({ desk, binding }, typeof typed === 'number' ? updateFor(typed) : () => typed)}
      onPreview={(dragged) => tryOut({ desk, binding }, dragged === undefined ? undefined : updateFor(dragged))}
    />
  );
}

/** A step is a power of ten that suits the field's span, or else its default. */
function rangeOf(schema: Values, usual: number): Range {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema as Readonly<Record<string, number | undefined>>;
  const isWhole = schema.type === 'integer';
  const scale = maximum !== undefined && maximum <= 1 ? maximum / 10 : Math.abs(usual) || 1;
  const step = isWhole ? 1 : 10 ** (Math.round(Math.log10(Math.abs(scale) || 1)) - 1);
  const inside = (bound: number | undefined, sense: number): number | undefined => (bound === undefined ? undefined : bound + sense * step);
  return { step, isWhole, min: minimum ?? inside(exclusiveMinimum, 1), max: maximum ?? inside(exclusiveMaximum, -1) };
}
