import { TransomError } from '../../engine/error.ts';

/** WGSL that a game wrote, and what to call it in an error. */
export interface GameCode {
  readonly label: string;
  readonly code: string;
}

const DECLARATION = /\b(?:fn|const|struct|alias|override|var<[^>]*>)\s*(?<=[\s>])(\w+)/g;

/** Compiles a game's code as one module with the engine's. An error names the game's own line. */
export async function compileShader(device: GPUDevice, { label, code }: GameCode, engine: string): Promise<GPUShaderModule> {
  const before = `${giveWay(engine, code)}\n`;
  // The scope keeps the device from reporting the error too.
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ label, code: before + code });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const error = messages.find(({ type }) => type === 'error');
  if (!error) return module;
  const line = error.lineNum - before.split('\n').length + 1;
  const message = `${label}${line > 0 ? `, line ${line}` : ''}: ${error.message}.`;
  const fix = line > 0 ? 'Correct the WGSL.' : 'Declare the functions that the engine calls as docs/materials.md shows them.';
  throw new TransomError({ code: 'bad-shader', message, fix });
}

/** A game may have its own `PI` or `place`. The engine's is renamed, so that no name that it has, or gains, can break a game. */
function giveWay(engine: string, code: string): string {
  const taken = namesIn(code).filter((name) => namesIn(engine).includes(name));
  return taken.length > 0 ? engine.replace(new RegExp(`\\b(${taken.join('|')})\\b`, 'g'), '$1_ofEngine') : engine;
}

function namesIn(code: string): string[] {
  return Array.from(code.replace(/\/\/.*/g, '').matchAll(DECLARATION), ([, name]) => name);
}
