import { parseBuffer } from 'music-metadata';
import { keyOf } from '../../engine/assets/asset.ts';
import type { AudioClip } from '../../engine/assets/audio-clip.ts';
import type { LoadContext } from '../../engine/assets/loader.ts';
import { TransomError } from '../../engine/error.ts';

/** Others, such as AIFF and WMA, can be measured here but not decoded by every browser. */
const PLAYABLE = /^(WAVE|Ogg|MPEG|FLAC|ADTS|M4A|isom|iso\d|mp4\d|EBML\/webm)/;
const FIX = 'Save it as WAV, Ogg, MP3, FLAC or M4A.';

/** Reads only a file's length, which is all that the systems need. */
export async function loadAudio(bytes: Uint8Array, { path }: LoadContext): Promise<AudioClip> {
  const { format } = await parseBuffer(bytes, undefined, { duration: true, skipCovers: true }).catch((cause: Error) => {
    if (!/^(CouldNotDetermine|Unsupported)FileTypeError$/.test(cause.name)) throw cause;
    throw new TransomError({ code: 'unsupported-audio', message: 'It is not a sound file.', fix: FIX }, { cause });
  });
  const { container = 'this kind of', duration = 0 } = format;
  if (!PLAYABLE.test(container)) {
    throw new TransomError({ code: 'unsupported-audio', message: `Browsers do not play ${container} sound.`, fix: FIX });
  }
  if (!(duration > 0 && duration < Infinity)) {
    throw new TransomError({ code: 'invalid-file', message: 'It is cut short, empty, or does not state its length.', fix: FIX });
  }
  return Object.freeze({ kind: 'audio', key: keyOf(bytes), duration, data: { path, bytes } });
}
