import { mat4d, quatd, vec3d } from 'wgpu-matrix';
import { axisLength, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS } from './matrix.ts';
import { rotate } from './rotation.ts';
import { identityRotation, type Numbers, put3, vector3 } from './vector.ts';

/**
 * An even scale, then a rotation, then a move: the pose of an aperture or an eye, and the mapping through a link.
 * Each method writes to `out`, which may be one of its inputs, and returns it.
 * They work lane by lane, since a fraction that is passed to a function, or returned, is allocated unless the call is inlined.
 */
export class Similarity {
  readonly position: Float64Array = vector3();
  readonly rotation: Float64Array = identityRotation();
  scale = 1;

  point(point: Numbers, out: Float64Array = vector3()): Float64Array {
    const x = this.position[0];
    const y = this.position[1];
    const z = this.position[2];
    this.vector(point, out);
    out[0] += x;
    out[1] += y;
    out[2] += z;
    return out;
  }

  /** Turned and scaled, as a velocity is. */
  vector(vector: Numbers, out: Float64Array = vector3()): Float64Array {
    this.direction(vector, out);
    for (let lane = 0; lane < 3; lane++) out[lane] *= this.scale;
    return out;
  }

  /** Turned only, as a normal or an angular velocity is. */
  direction(direction: Numbers, out: Float64Array = vector3()): Float64Array {
    return rotate(this.rotation, 1, direction, out);
  }

  orientation(rotation: Numbers, out: Float64Array = identityRotation()): Float64Array {
    return quatd.normalize(quatd.multiply(this.rotation, rotation as Float64Array, out), out);
  }

  /** The point that `point()` would take to this one. */
  localPoint(point: Numbers, out: Float64Array = vector3()): Float64Array {
    for (let lane = 0; lane < 3; lane++) out[lane] = point[lane] - this.position[lane];
    rotate(this.rotation, -1, out, out);
    for (let lane = 0; lane < 3; lane++) out[lane] /= this.scale;
    return out;
  }

  /** The similarity that applies `first` and then this one. */
  times(first: Similarity, out: Similarity = new Similarity()): Similarity {
    this.point(first.position, out.position);
    this.orientation(first.rotation, out.rotation);
    out.scale = this.scale * first.scale;
    return out;
  }

  inverse(out: Similarity = new Similarity()): Similarity {
    for (let lane = 0; lane < 3; lane++) out.rotation[lane] = -this.rotation[lane];
    out.rotation[3] = this.rotation[3];
    out.scale = 1 / this.scale;
    vec3d.negate(out.vector(this.position, out.position), out.position);
    return out;
  }

  copy(out: Similarity = new Similarity()): Similarity {
    out.position.set(this.position);
    out.rotation.set(this.rotation);
    out.scale = this.scale;
    return out;
  }

  matrix(out: Float64Array = new Float64Array(16)): Float64Array {
    mat4d.uniformScale(mat4d.fromQuat(this.rotation, out), this.scale, out);
    out.set(this.position, ORIGIN);
    return out;
  }
}

export function resetSimilarity(out: Similarity): Similarity {
  out.position.fill(0);
  quatd.identity(out.rotation);
  out.scale = 1;
  return out;
}

/** The nearest similarity to a matrix, with the scale of its X axis. The matrix's axes are normalised on the way. */
export function takeSimilarity(matrix: Float64Array, out: Similarity): Similarity {
  put3(matrix[ORIGIN], matrix[ORIGIN + 1], matrix[ORIGIN + 2], out.position);
  out.scale = axisLength(matrix, X_AXIS);
  for (let axis = X_AXIS; axis <= Z_AXIS; axis += Y_AXIS) {
    const length = axisLength(matrix, axis) || 1;
    for (let lane = axis; lane < axis + 3; lane++) matrix[lane] /= length;
  }
  quatd.normalize(quatd.fromMat(matrix, out.rotation), out.rotation);
  return out;
}

/** The pose, at a scale of 1, that has a matrix's origin and looks the same way, however the matrix mirrors or shears. It is spoilt. */
export function takeAim(matrix: Float64Array, out: Similarity): Similarity {
  crossAxes(matrix, Y_AXIS, Z_AXIS, X_AXIS);
  crossAxes(matrix, Z_AXIS, X_AXIS, Y_AXIS);
  takeSimilarity(matrix, out).scale = 1;
  return out;
}

function crossAxes(m: Float64Array, a: number, b: number, out: number): void {
  for (let lane = 0; lane < 3; lane++) {
    const next = (lane + 1) % 3;
    const last = (lane + 2) % 3;
    m[out + lane] = m[a + next] * m[b + last] - m[a + last] * m[b + next];
  }
}
