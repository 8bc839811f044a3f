import { Camera } from '../../components/camera.ts';
import { SpotLight } from '../../components/light.ts';
import { Mesh } from '../../components/mesh.ts';
import { Model } from '../../components/model.ts';
import { Collider, Joint, RigidBody } from '../../components/physics.ts';
import { ChildOf } from '../../components/transform.ts';
import { quote } from '../../engine/suggest.ts';
import { faultOfCollider, takesMeshShape } from '../physics/collider-rules.ts';
import type { Draft } from './draft.ts';
import type { Findings } from './findings.ts';

/** Thirds of the screen, written to three places, add up to this much too many. */
const VIEWPORT_ROUNDING = 0.0011;

/** The shapes that take each field. */
const TAKEN_BY = [
  { field: 'size', shapes: ['box'] },
  { field: 'radius', shapes: ['sphere', 'capsule'] },
  { field: 'height', shapes: ['capsule'] },
  { field: 'points', shapes: ['hull', 'mesh'] },
  { field: 'triangles', shapes: ['mesh'] },
];

/** Checks the fields that are each valid alone, but may not be together. */
export function checkComponents(drafts: readonly Draft[], findings: Findings): void {
  for (const draft of drafts) {
    checkCone(draft, findings);
    checkViewport(draft, findings);
    checkModel(draft, findings);
    checkShape(draft, Mesh, findings);
    checkCollider(draft, findings);
    checkJoint(draft, findings);
  }
}

function checkCone(draft: Draft, findings: Findings): void {
  const light = draft.get(SpotLight);
  if (!light || light.innerAngle < light.outerAngle) return;
  const message = `${light.innerAngle} is not below the outerAngle, ${light.outerAngle}.`;
  findings.error(draft.finding('inverted-cone', 'SpotLight.innerAngle', message, 'Lower innerAngle, or raise outerAngle.'));
}

function checkViewport(draft: Draft, findings: Findings): void {
  const viewport = draft.get(Camera)?.viewport;
  if (!viewport) return;
  const [left, top, width, height] = viewport;
  const isEmpty = width === 0 || height === 0 || left === 1 || top === 1;
  if (!isEmpty && Math.max(left + width, top + height) <= 1 + VIEWPORT_ROUNDING) return;
  const message = `${quote(viewport)} ${isEmpty ? 'covers none' : 'runs off the edge'} of the screen.`;
  const fix = 'Write [left, top, width, height], with a size above 0, and with left + width and top + height at most 1.';
  findings.error(draft.finding('invalid-viewport', 'Camera.viewport', message, fix));
}

function checkModel(draft: Draft, findings: Findings): void {
  if (draft.get(Model)?.src !== null) return;
  findings.error(draft.finding('missing-field', 'Model.src', 'It names no file.', 'Write the path of a glTF file, relative to the level.'));
}

function checkCollider(draft: Draft, findings: Findings): void {
  const collider = draft.get(Collider);
  if (collider?.shape === 'auto' && !draft.hasMeshes) {
    const message = 'It takes the shape of the Mesh, and the entity has none.';
    findings.error(draft.finding('collider-without-shape', 'Collider.shape', message, 'Add a Mesh, or write "shape": "box" or "sphere".'));
  } else {
    checkShape(draft, Collider, findings);
  }
  const fault = collider && !(draft.hasMeshes && takesMeshShape(collider)) && faultOfCollider(collider);
  if (fault) findings.error(draft.finding(fault.code, fault.field, fault.message, fault.fix));
}

function checkJoint(draft: Draft, findings: Findings): void {
  if (!draft.get(Joint)) return;
  const [a, b] = [draft.target(Joint, 'a'), draft.target(Joint, 'b')];
  if (!a || !b || a === b) {
    findings.error(draft.finding('bad-joint', a ? 'Joint.b' : 'Joint.a', 'A joint needs two ends.', 'Name two entities in "a" and "b".'));
  } else if (!a.has(RigidBody) && !a.has(ChildOf)) {
    findings.error(draft.finding('bad-joint', 'Joint.a', `${a.label} is no body.`, 'Give it a RigidBody, or swap "a" and "b".'));
  }
}

function checkShape(draft: Draft, type: typeof Mesh | typeof Collider, findings: Findings): void {
  const shape = draft.get<Pick<(typeof type)['fields'], 'shape'>>(type)?.shape;
  if (!shape) return;
  for (const { field, shapes } of TAKEN_BY) {
    if (shapes.includes(shape) || !draft.gives(type, field)) continue;
    const fix = `Remove it, or write "shape": "${shapes[0]}".`;
    findings.warn(draft.finding('ignored-field', `${type.name}.${field}`, `The shape "${shape}" takes no ${field}.`, fix));
  }
}
