import { isRecord } from '../../../engine/ecs/schema.ts';
import { Findings } from '../../../systems/levels/findings.ts';
import { LEVEL_FORMAT } from '../../../systems/levels/format.ts';
import { LevelError } from '../../../systems/levels/level-fault.ts';
import { parseSource } from '../../../systems/levels/parse-source.ts';
import { Unreadable } from '../../../systems/levels/unreadable.ts';

/** Throws a `LevelError` unless the bytes are a level that the editor can open. Faults within its entities are the author's to mend. */
export function requireLevel(bytes: Uint8Array, file: string): void {
  const findings = new Findings();
  try {
    const { json } = parseSource(bytes, findings);
    if (!isRecord(json) || !Array.isArray(json.entities) || json.format !== LEVEL_FORMAT) {
      const fix = `Write a level as { "format": ${LEVEL_FORMAT}, "entities": [...] }.`;
      findings.error({ code: 'not-a-level', message: `This is not a level in format ${LEVEL_FORMAT}.`, fix });
    }
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    findings.error(error.finding);
  }
  const report = findings.report({ file, nameOf: () => undefined });
  if (report.errors.length > 0) throw new LevelError(report);
}
