/**
 * Vite and webpack know this form of address, and bring the file along. Any other bundler leaves it, to mean a folder beside its scripts.
 * The build keeps this module at the top of dist/, beside that folder.
 */
export function decoderUrl(name: string): string {
  const urls: Record<string, URL> = {
    'draco_decoder_gltf.wasm': new URL('./decoders/draco_decoder_gltf.wasm', import.meta.url),
    'basis_transcoder.js': new URL('./decoders/basis_transcoder.js', import.meta.url),
    'basis_transcoder.wasm': new URL('./decoders/basis_transcoder.wasm', import.meta.url),
  };
  return urls[name].href;
}
