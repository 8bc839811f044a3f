export { type EditorOptions, editorPlugin } from './plugin.ts';
