import type { IncomingMessage, ServerResponse } from 'node:http';
import { resolve } from 'node:path';
import { answering } from '../http/reply.ts';
import { answerEditor, isForEditor } from './answer-editor.ts';
import { EditedLevel } from './edited-level.ts';

/** For `editorServer`. */
export interface EditorServerOptions {
  /** The folder on disk that the game's paths are relative to, such as Vite's `public`. */
  readonly base: string;
  /** The levels that may be saved, each spelled as the game gives it to `openLevel`. */
  readonly levels: readonly string[];
}

/**
 * Connect middleware, for a development server such as Vite's, through which `editorPlugin` saves, sees changes on disk and copies in
 * dropped models. It answers only the server's own pages on this machine, and passes on every request that is not the editor's.
 */
export function editorServer({ base, levels }: EditorServerOptions): (request: object, response: object, next: () => void) => void {
  const edited = new Map(levels.map((level) => [level, new EditedLevel(resolve(base, `./${level}`))]));
  const listener = answering((request) => answerEditor(edited, request));
  // Naming Node's types in the signature would make every game install them.
  return (request, response, next) => {
    if (isForEditor(request as IncomingMessage)) void listener(request as IncomingMessage, response as ServerResponse);
    else next();
  };
}
