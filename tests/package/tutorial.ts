// Does what docs/tutorial.md says, with the page's own commands and code.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT, run, serve } from './shell.ts';

/** A block's file is the last that a paragraph has ended with, as in "Make `src/a.ts`:". */
const BLOCK_OR_FILE = /^```(?<language>\w+)\n(?<code>.*?)^```$|`(?<file>[^`\n]+)`:$/gms;

/** Leaves the development server running until `stop`, as the page says to. `printed` is each command's output. */
export async function followTutorial(start) {
  const user = { folder: start, printed: {}, server: undefined };
  let path: string;
  try {
    for (const { groups } of readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8').matchAll(BLOCK_OR_FILE)) {
      const { language, code, file } = groups;
      if (file) path = join(user.folder, file);
      else if (language === 'sh') for (const command of code.trim().split('\n')) await type(user, command);
      else writeFileSync(path, language === 'diff' ? patch(readFileSync(path, 'utf8'), code) : code);
    }
  } catch (error) {
    user.server?.stop();
    throw error;
  }
  return user;
}

async function type(user, command) {
  const [program, ...args] = command.split(' ');
  if (program === 'cd') user.folder = join(user.folder, args[0]);
  else if (command === 'npm run dev') user.server = await serve(user.folder, program, ...args);
  else user.printed[command] = run(user.folder, program, ...args);
}

function patch(text, diff) {
  const side = (otherMark) => diff.replace(new RegExp(`^[${otherMark}].*\n`, 'gm'), '').replace(/^./gm, '');
  const parts = text.split(side('+'));
  expect(parts.length - 1, `places to put:\n${diff}`).toBe(1);
  return parts.join(side('-'));
}
