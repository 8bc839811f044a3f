// Writes a declaration as a reader wants it, without what the compiler spells out for itself.
import { importedFile } from './declarations.mjs';

/** In a component's inferred type, each of these stands for its first argument: the value that `world.get` gives. */
const WRAPPERS = new Set(['Field', 'StructField', 'ValuesOf']);

/** Gives its `text`, and as `mentions` the `[file, name]` of each type that the text names. */
export function signatureOf({ file, source, name: declaredName }, declaration) {
  const mentions = [];
  const isInferred = declaration.type === 'VariableDeclaration';

  function print(node) {
    const name = (node.qualifier ?? node.typeName ?? node.exprName ?? node.expression ?? node.superClass)?.name;
    if (isInferred && WRAPPERS.has(name)) return print(node.typeArguments.params[0]);
    if (isInferred && name === 'EntityField') return 'Entity | null';
    if (name && name !== declaredName) mentions.push([node.qualifier ? importedFile(file, node.source.value) : file, name]);
    let [text, at] = ['', (node.qualifier ?? node).start];
    for (const child of childrenOf(node).filter(({ start }) => start >= at)) {
      if (child.start < at) continue;
      text += source.slice(at, child.start) + print(child);
      at = child.end;
    }
    return text + source.slice(at, node.end);
  }

  const text = print(declaration)
    .replace(/^declare /, '')
    .replace(/^ *#private;\n/m, '')
    .replace(/ & \{\s*readonly kind: 'resource';\s*\}/, '')
    .replaceAll('<ArrayBufferLike>', '')
    .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
  return { text, mentions };
}

function childrenOf(node) {
  return Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === 'string' && 'start' in child)
    .sort((a, b) => a.start - b.start);
}
