// What every shader knows about the view that it is drawing. Eye space has the eye at the origin, looking along -Z,
// in the viewer's metres. All the views of one camera share it.

// The part of a ray that lies in one room.
struct Stretch {
  start: vec4f, // The plane at which rays come in.
  fogColor: vec3f,
  fogDensity: f32, // For each of the viewer's metres.
}

struct View {
  eyeFromRoom: mat3x3f,
  eyeHigh: vec3f,
  fade: f32,
  eyeLow: vec3f,
  skyDistance: f32,
  depthRow: vec4f,
  clipPlane: vec4f,
  stretch: Stretch,
  outerStretch: Stretch, // That of the view through which this one is seen.
  ambient: vec3f,
  focalLength: f32,
  background: vec3f,
  exposure: f32,
  lensScale: vec2f,
  centre: vec2f,
  gridOrigin: vec3f, // From the eye to the corner of the room's light grid, or in the view from a light, to that light.
  gridStart: u32,
  cellsPerMetre: vec3f,
  isToneMapped: f32,
  gridSize: vec3f,
  time: f32,
  skyFromRoom: mat3x3f,
  viewport: vec4f, // Left, top, width and height, in pixels.
  skyShown: f32, // Its intensity, or -1 where the background shows instead.
  skyLight: f32,
  occlusion: f32,
  occlusionRadius: f32,
  bloom: f32,
  // These two are for the view from a light.
  isOrthographic: f32,
  beam: u32,
  bulbs: u32, // How many point lights every cell's list starts with.
  walls: vec2u, // Where those of the room start and end, among the gates.
  beamCount: u32, // In the room.
}

@group(0) @binding(0) var<uniform> view: View;

// From the eye to a point of the room, still along the room's axes and in its metres.
fn fromEye(roomPoint: vec3f) -> vec3f {
  return (roomPoint - view.eyeHigh) - view.eyeLow;
}

fn toEyeSpace(roomPoint: vec3f) -> vec3f {
  return view.eyeFromRoom * fromEye(roomPoint);
}

// SwiftShader misdraws a triangle that has two corners at exactly one depth and the third beside the eye, as a floor does when one
// walks straight through a portal at its end. This lean of a millionth breaks such ties, and moves nothing by a hundredth of a pixel.
const FORWARD = vec3f(7e-7, 5e-7, -1);

fn toClipSpace(eyePoint: vec3f) -> vec4f {
  let w = select(dot(eyePoint, FORWARD), 1, view.isOrthographic > 0);
  return vec4f(eyePoint.xy * view.lensScale, dot(view.depthRow, vec4f(eyePoint, 1)), w);
}

// Negative for what lies behind the view's exit, and so must not be drawn.
fn heightAboveExit(eyePoint: vec3f) -> f32 {
  return dot(view.clipPlane, vec4f(eyePoint, 1));
}

// How far along a unit ray from the eye the stretch begins.
fn distanceToStart(stretch: Stretch, ray: vec3f) -> f32 {
  return -stretch.start.w / max(dot(stretch.start.xyz, ray), 1e-12);
}

fn fogCover(stretch: Stretch, ray: vec3f, distance: f32) -> f32 {
  return 1 - exp(-stretch.fogDensity * max(distance - distanceToStart(stretch, ray), 0));
}

// Only this room's fog. The rooms before it add theirs as each seals its aperture.
fn fogged(color: vec3f, eyePoint: vec3f) -> vec3f {
  if view.stretch.fogDensity == 0 {
    return color;
  }
  return mix(color, view.stretch.fogColor, fogCover(view.stretch, normalize(eyePoint), length(eyePoint)));
}
