import { Meter } from '../../components/assets.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { TransomError } from '../../engine/error.ts';
import { Host } from './host.ts';
import { readFile } from './read-file.ts';

const Decoders = resource('Decoders', () => new Map<string, Promise<Uint8Array>>());

/** A world reads each decoder once. Many files wait on that read, so none of them can cancel it. */
export function readDecoder(world: World, name: string): Promise<Uint8Array> {
  const decoders = world.resource(Decoders);
  const reading = decoders.get(name) ?? read(world, name);
  decoders.set(name, reading);
  reading.catch(() => decoders.delete(name));
  return reading;
}

async function read(world: World, name: string): Promise<Uint8Array> {
  const endTask = world.resource(Meter).beginTask();
  try {
    return await readFile(world, await world.resource(Host).decoderPath(name), new AbortController().signal);
  } catch (cause) {
    const message = `It needs a decoder that could not be read. ${cause instanceof TransomError ? cause.fault.message : cause}`;
    const fix = 'Copy node_modules/transom-engine/dist/decoders beside the scripts, or give its place as the option `decoders`.';
    throw new TransomError({ code: 'missing-decoder', message, fix }, { cause });
  } finally {
    endTask();
  }
}
