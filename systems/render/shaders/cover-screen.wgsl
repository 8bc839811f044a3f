struct Cover {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f, // From the top left of the viewport.
}

// One triangle over the whole viewport.
@vertex
fn coverScreen(@builtin(vertex_index) index: u32) -> Cover {
  let uv = vec2f(vec2u(index & 1, index >> 1)) * 2;
  return Cover(vec4f(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1), uv);
}
