import { isRecord } from '../../engine/ecs/schema.ts';

/** A level or save as JSON text with a line for each entity, node, resource and asset, so that a diff shows what changed. */
export function levelText(level: object): string {
  const parts = Object.entries(level).map(([key, value]) => `  ${JSON.stringify(key)}: ${spread(value)}`);
  return `{\n${parts.join(',\n')}\n}\n`;
}

function spread(value: unknown): string {
  const lines = (items: string[]): string => (items.length > 0 ? `\n    ${items.join(',\n    ')}\n  ` : '');
  if (Array.isArray(value)) return `[${lines(value.map((item) => JSON.stringify(item)))}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  return `{${lines(Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${JSON.stringify(item)}`))}}`;
}
