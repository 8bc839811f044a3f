// Morphs and then skins one mesh, from its shared vertices into its own.

override WORKGROUP_SIZE: u32;

// The renderer's vertex layout, in words.
override VERTEX_WORDS: u32;
override POSITION: u32;
override NORMAL: u32;
override TANGENT: u32;

const INFLUENCES = 4u;

struct Pose {
  vertexCount: u32,
  jointCount: u32, // 0 with no skin.
  targetCount: u32,
  firstShift: u32, // Where the targets start in `deformers`.
  shiftWords: u32, // A position's three, and a normal's if any target has them.
  // Four columns for each joint, and then the targets' weights.
  columns: array<vec4f>,
}

@group(0) @binding(0) var<storage> pose: Pose;
// Each vertex's joints and weights, and then target by target what is added to each vertex.
@group(0) @binding(1) var<storage> deformers: array<f32>;
@group(0) @binding(2) var<storage> rest: array<u32>;
@group(0) @binding(3) var<storage, read_write> posed: array<u32>;

struct Vertex {
  position: vec3f,
  normal: vec3f,
  tangent: vec4f,
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn deform(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x;
  if index >= pose.vertexCount {
    return;
  }
  let at = index * VERTEX_WORDS;
  let tangent = vec4f(unpack2x16snorm(rest[at + TANGENT]), unpack2x16snorm(rest[at + TANGENT + 1]));
  var vertex = morphed(Vertex(restVector(at + POSITION), restVector(at + NORMAL), tangent), index);
  if pose.jointCount > 0 {
    vertex = skinned(vertex, index);
  }
  for (var word = at; word < at + VERTEX_WORDS; word++) {
    posed[word] = rest[word];
  }
  putVector(at + POSITION, vertex.position);
  putVector(at + NORMAL, unitOrZero(vertex.normal));
  posed[at + TANGENT] = pack2x16snorm(vertex.tangent.xy);
  posed[at + TANGENT + 1] = pack2x16snorm(vertex.tangent.zw);
}

fn morphed(atRest: Vertex, index: u32) -> Vertex {
  var vertex = atRest;
  for (var i = 0u; i < pose.targetCount; i++) {
    let weight = pose.columns[pose.jointCount * 4 + i / 4][i % 4];
    if weight == 0 {
      continue;
    }
    let at = pose.firstShift + (i * pose.vertexCount + index) * pose.shiftWords;
    vertex.position += weight * shiftAt(at);
    if pose.shiftWords > 3 {
      vertex.normal += weight * shiftAt(at + 3);
    }
  }
  return vertex;
}

// The normal goes by cofactors, which stay right under a bone that is stretched or mirrored.
fn skinned(vertex: Vertex, index: u32) -> Vertex {
  let matrix = blendedJoints(index);
  let size = max(length(matrix[0]) + length(matrix[1]) + length(matrix[2]), 1e-30);
  let axes = mat3x3f(matrix[0], matrix[1], matrix[2]) * (1 / size);
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  let handedness = select(1.0, -1.0, determinant(axes) < 0);
  let tangent = vec4f(unitOrZero(axes * vertex.tangent.xyz), vertex.tangent.w * handedness);
  return Vertex(matrix * vec4f(vertex.position, 1), cofactors * vertex.normal * handedness, tangent);
}

fn blendedJoints(index: u32) -> mat4x3f {
  let first = index * 2 * INFLUENCES;
  var sum = mat4x3f();
  for (var i = first; i < first + INFLUENCES; i++) {
    let at = u32(deformers[i]) * 4;
    let joint = mat4x3f(pose.columns[at].xyz, pose.columns[at + 1].xyz, pose.columns[at + 2].xyz, pose.columns[at + 3].xyz);
    sum += joint * deformers[i + INFLUENCES];
  }
  return sum;
}

fn shiftAt(at: u32) -> vec3f {
  return vec3f(deformers[at], deformers[at + 1], deformers[at + 2]);
}

fn restVector(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(rest[at], rest[at + 1], rest[at + 2]));
}

fn putVector(at: u32, vector: vec3f) {
  let words = bitcast<vec3u>(vector);
  posed[at] = words.x;
  posed[at + 1] = words.y;
  posed[at + 2] = words.z;
}

// Zero stands for no normal or no tangent, and must stay so.
fn unitOrZero(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}
