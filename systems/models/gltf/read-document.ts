import { BufferUtils, type Document, GLB_BUFFER, type GLTF, type JSONDocument, type Texture } from '@gltf-transform/core';
import { keyOf } from '../../../engine/assets/asset.ts';
import type { LoadContext } from '../../../engine/assets/loader.ts';
import type { Picture } from '../../../engine/assets/picture.ts';
import { checkStructure } from './check-structure.ts';
import { equip } from './extensions.ts';
import { mend } from './mend.ts';
import { FileIO, readContainer } from './read-container.ts';
import { cutShort, damaged, reading, unreadable } from './refusals.ts';

export interface ReadDocument {
  readonly document: Document;
  /** Of the file and its buffers. */
  readonly key: string;
  /** Fetches and decodes each picture once. */
  pictureOf(texture: Texture): Promise<Picture>;
}

export async function readDocument(bytes: Uint8Array, context: LoadContext): Promise<ReadDocument> {
  const io = new FileIO(bytes);
  const container = await readContainer(bytes, io);
  const { json, resources } = container;
  const images = reading('its images', () => (json.images ?? []).map(({ uri }) => (isElsewhere(uri, resources) ? uri : undefined)));
  await equip(io, json, context).catch((cause) => Promise.reject(cause instanceof TypeError ? unreadable('its extensions', cause) : cause));
  reading('its JSON', () => {
    checkStructure(json);
    mend(json);
  });
  const buffers = await Promise.all((json.buffers ?? []).map((buffer) => fetchBuffer(buffer, container, context)));
  const document = await io.readJSON(container).catch((cause: unknown) => Promise.reject(unreadable('its data', cause)));

  const textures = document.getRoot().listTextures();
  const pictures = new Map<Texture, Promise<Picture>>();
  const decode = async (texture: Texture): Promise<Picture> => {
    const index = textures.indexOf(texture);
    const uri = images[index];
    const encoded = uri ? await context.read(uri) : (texture.getImage() as Uint8Array);
    return context.decodePicture(encoded, uri ?? `image ${JSON.stringify(texture.getName() || index)}`);
  };
  const pictureOf = (texture: Texture): Promise<Picture> => {
    if (!pictures.has(texture)) pictures.set(texture, decode(texture));
    return pictures.get(texture) as Promise<Picture>;
  };
  return { document, key: keyOf(bytes, ...buffers), pictureOf };
}

/** By now the library has decoded the data: URIs of a .glb, and has put an empty resource for each other file. */
function isElsewhere(uri: string | undefined, resources: JSONDocument['resources']): uri is string {
  return typeof uri === 'string' && !uri.startsWith('data:') && !resources[uri]?.length;
}

/** Returns the bytes if they are in a file of their own. */
async function fetchBuffer(buffer: GLTF.IBuffer, { resources }: JSONDocument, context: LoadContext): Promise<Uint8Array | null> {
  const { uri = GLB_BUFFER, byteLength, extensions } = buffer;
  if ((extensions?.EXT_meshopt_compression as { fallback?: boolean } | undefined)?.fallback) return null;
  const isFile = isElsewhere(buffer.uri, resources);
  if (isFile) resources[uri] = (await context.read(uri)) as Uint8Array<ArrayBuffer>;
  else if (uri.startsWith('data:')) resources[uri] = reading('a data: URI', () => BufferUtils.createBufferFromDataURI(uri));
  const bytes = resources[uri];
  if (!bytes) throw damaged('A buffer names no file, and there is no binary chunk.');
  if (bytes.length < byteLength) throw cutShort(isFile ? `Its buffer ${uri}` : 'Its embedded buffer', bytes.length, byteLength);
  return isFile ? bytes : null;
}
