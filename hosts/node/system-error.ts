import { getSystemErrorMap } from 'node:util';

/** The system's own words for a failed call, such as "no such file or directory", without Node's codes and paths. */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
