import { type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import { isRecord } from '../../../engine/ecs/schema.ts';
import type { TransomError } from '../../../engine/error.ts';
import { cutShort, refusal, unreadable } from './refusals.ts';

const GLB_HEADER_BYTES = 12;
const THE_FILE = 'data:the file itself';

/** Gives the library the one file, and nothing for any that it names. Those are fetched later, and only if they are used. */
export class FileIO extends PlatformIO {
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    super();
    // The library views a header as 32-bit words, where it lies.
    this.#bytes = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
  }

  protected async readURI(uri: string): Promise<never> {
    return (uri === THE_FILE ? this.#bytes : new Uint8Array()) as never;
  }

  protected resolve(_base: string, uri: string): string {
    return uri;
  }

  protected dirname(): string {
    return '';
  }
}

/** The JSON of a .glb or .gltf file, and the binary chunk of the first. */
export async function readContainer(bytes: Uint8Array, io: FileIO): Promise<JSONDocument> {
  const container = textOf(bytes.subarray(0, 4)) === 'glTF' ? await readGlb(bytes, io) : { json: parseText(bytes), resources: {} };
  const { json } = container;
  if (!isRecord(json) || !isRecord(json.asset)) throw notGltf('It is JSON, but has no "asset".');
  const { version = '1.0', minVersion = '2.0' } = json.asset;
  if (!/^2(\.|$)/.test(`${version}`)) throw otherVersion(version);
  if (minVersion !== '2.0') throw otherVersion(minVersion);
  // Later 2.x files are readable unless `minVersion` says not, but the library takes only this.
  json.asset.version = '2.0';
  return container;
}

async function readGlb(bytes: Uint8Array, io: FileIO): Promise<JSONDocument> {
  if (bytes.length < GLB_HEADER_BYTES) throw cutShort('Its header', bytes.length, GLB_HEADER_BYTES);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length] = [header.getUint32(4, true), header.getUint32(8, true)];
  if (version !== 2) throw otherVersion(version);
  if (bytes.length < length) throw cutShort('It', bytes.length, length);
  return io.readAsJSON(THE_FILE).catch((cause: unknown) => Promise.reject(unreadable('its chunks', cause)));
}

function parseText(bytes: Uint8Array): JSONDocument['json'] {
  const text = textOf(bytes).trim();
  if (text === '') throw refusal('empty-file', 'It is empty.', 'Export it again.');
  if (text.startsWith('<')) throw notGltf('It is a web page or other markup, which is what a wrong download link gives.');
  if (!text.startsWith('{')) throw notGltf('It starts as neither a .glb nor a .gltf file does.');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const isCut = !text.endsWith('}') || text.split('{').length > text.split('}').length;
    throw isCut ? refusal('cut-short', 'Its JSON is cut short.', 'Copy or download it again.') : unreadable('its JSON', cause);
  }
}

/** The decoder drops a byte-order mark. That of UTF-16 is what Windows PowerShell writes. */
function textOf(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

function notGltf(why: string): TransomError {
  return refusal('not-gltf', `This is not glTF. ${why}`, 'Export the model as glTF 2.0.');
}

function otherVersion(version: unknown): TransomError {
  return refusal('gltf-version', `It is glTF ${version}, and Transom reads glTF 2.0.`, 'Export or convert it to glTF 2.0.');
}
