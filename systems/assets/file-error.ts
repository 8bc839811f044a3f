import { labelOf } from '../../engine/assets/paths.ts';
import { type Fault, TransomError } from '../../engine/error.ts';

/** Whatever was thrown over a file, as an error whose message names that file. */
export function blameFile(path: string, cause: unknown): TransomError {
  const unforeseen = { code: 'invalid-file', message: `It cannot be read (${reasonIn(cause)}).`, fix: 'Export it again.' };
  return new TransomError(aboutFile(path, cause instanceof TransomError ? cause.fault : unforeseen), { cause });
}

/** A loader's own entity and field are inside the file, so they go into the message, and leave room for those of the file's user. */
export function aboutFile(path: string, { code, entity, field, message, fix }: Fault): Fault {
  const label = labelOf(path);
  const place = [!message.includes(label) && label, entity !== undefined && JSON.stringify(entity), field].filter(Boolean).join(', ');
  return { code, message: place ? `${place}: ${message}` : message, fix };
}

export function reasonIn(cause: unknown): string {
  return (cause instanceof Error ? cause.message : String(cause)).trim().split('\n')[0].replace(/\.$/, '');
}
