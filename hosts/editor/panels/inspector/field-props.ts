import type { Desk } from '../desk.ts';
import type { Binding, Update } from './binding.ts';
import { preview } from './preview.ts';

export interface FieldProps {
  readonly desk: Desk;
  readonly binding: Binding;
}

export function enter({ desk, binding }: FieldProps, update: Update): void {
  desk.editor.edit(`set ${binding.label}`, binding.change(update));
}

/** With no update, it takes the preview back. */
export function tryOut({ desk, binding }: FieldProps, update: Update | undefined): void {
  preview(desk.editor, update && binding.change(update));
}
