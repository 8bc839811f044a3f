/** Where finished frames go: a canvas, or an image. */
export interface Surface {
  /** An 8-bit format that is not `-srgb`: the renderer encodes sRGB itself. */
  readonly format: GPUTextureFormat;
  /** Asked once a frame. The texture has the size of the world's `Screen`. */
  getCurrentTexture(): GPUTexture;
}
