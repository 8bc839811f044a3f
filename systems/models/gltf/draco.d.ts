/** The decoder alone. Despite its name it runs in browsers too. */
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function start(options: { readonly wasmBinary: Uint8Array }): Promise<unknown>;
}
