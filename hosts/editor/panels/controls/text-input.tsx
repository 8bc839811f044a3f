import type { InputHTMLAttributes, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, 'value'> {
  readonly value: string;
  /** Enter then starts a new line only with Shift. */
  readonly isMultiline?: boolean;
  /** Called on Enter and on leaving, if the text has changed. */
  onEnter(text: string): unknown;
  /** Called after Enter and after Esc, in place of leaving. */
  onDone?(): void;
}

/** Keeps what is being typed to itself until it is entered. Esc gives it up. */
export function TextInput({ value, isMultiline, onEnter, onDone, onKeyDown, onBlur, ...attributes }: Props): VNode {
  const [text, setText] = useState<string>();
  // A click elsewhere may change the selection before the field is left, and the text belongs to what it was typed for.
  const pending = useRef<(() => unknown) | undefined>(undefined);
  const finish = (isKept: boolean): void => {
    const enter = pending.current;
    pending.current = undefined;
    setText(undefined);
    if (isKept) enter?.();
  };
  const Tag = (isMultiline ? 'textarea' : 'input') as 'input';
  return (
    <Tag
      spellcheck={false}
      autocomplete="off"
      {...(attributes as object)}
      value={text ?? value}
      onInput={({ currentTarget: { value: typed } }) => {
        setText(typed);
        pending.current = typed === value ? undefined : () => onEnter(typed);
      }}
      onBlur={(event) => {
        finish(true);
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        if (event.defaultPrevented) finish(false);
        const isEnter = event.key === 'Enter' && !(isMultiline && event.shiftKey) && !event.ctrlKey && !event.metaKey;
        if (event.isComposing || !(isEnter || event.key === 'Escape')) return;
        event.preventDefault();
        event.stopPropagation();
        const { currentTarget } = event;
        finish(isEnter);
        if (onDone) onDone();
        else currentTarget.blur();
      }}
    />
  );
}
