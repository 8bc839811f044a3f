// A sky's picture runs once round from left to right, with its middle towards -Z, and from straight up to straight down.

fn panoramaUv(direction: vec3f) -> vec2f {
  return vec2f(0.5 + atan2(direction.x, -direction.z) / radians(360.0), atan2(length(direction.xz), direction.y) / radians(180.0));
}

// The level whose texels span this many radians.
fn panoramaLevel(picture: texture_2d<f32>, angle: f32) -> f32 {
  return log2(max(angle * f32(textureDimensions(picture).y) / radians(180.0), 1));
}
