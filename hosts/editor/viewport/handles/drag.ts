import { vec3d } from 'wgpu-matrix';
import { Transform } from '../../../../components/transform.ts';
import { vector3 } from '../../../../engine/math/vector.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import type { Editor } from '../../editor.ts';
import { labelOf } from '../../edits/names.ts';
import { withPose } from '../../edits/pose.ts';
import type { Snap } from '../options.ts';
import type { Pixel } from '../picking/sight.ts';
import { rounded, snapped } from '../tidy.ts';
import type { Gizmo } from './gizmo.ts';
import type { Handle } from './handle-shapes.ts';
import { measureFactor, measureShift, measureTurn } from './measures.ts';
import { type Pose, Subject } from './subject.ts';

interface Change {
  poseOf(subject: Subject): Pose;
  /** For the status line. */
  readonly words: string;
  /** Of the pivot. */
  readonly shift?: Float64Array;
}

type Follow = (pixel: Pixel, steps: Snap) => Change | undefined;

const AXIS_NAMES = 'XYZ';

/**
 * A handle that is held. The world shows each move as a preview, and letting go makes one edit.
 * It keeps the sight in which it began, so that moving the very portal that it looks through cannot make it run away.
 */
export class Drag {
  readonly handle: Handle;
  readonly #editor: Editor;
  readonly #gizmo: Gizmo;
  readonly #subjects: readonly Subject[];
  readonly #follow: Follow;
  #change: Change | undefined;

  constructor(editor: Editor, gizmo: Gizmo, handle: Handle, start: Pixel) {
    this.handle = handle;
    this.#editor = editor;
    this.#gizmo = gizmo;
    this.#subjects = gizmo.members.map(({ entity }) => new Subject(editor.world, entity));
    const follow = { move: moving, turn: turning, scale: scaling }[gizmo.tool];
    this.#follow = follow(gizmo, handle, start, this.#subjects.at(-1) as Subject);
  }

  /** Where the handles are by now. */
  get gizmo(): Gizmo {
    return { ...this.#gizmo, pivot: vec3d.add(this.#gizmo.pivot, this.#change?.shift ?? vector3()) };
  }

  get words(): string {
    return this.#change?.words ?? '';
  }

  moveTo(pixel: Pixel, steps: Snap): void {
    const { live } = this.#editor;
    this.#change = this.#follow(pixel, steps) ?? this.#change;
    for (const [place, { id }] of this.#gizmo.members.entries()) {
      const entity = live.entityOf(id);
      if (entity && this.#change) live.previews.show(entity, Transform, this.#change.poseOf(this.#subjects[place]));
    }
  }

  finish(): void {
    const { tool, members } = this.#gizmo;
    const entry = this.#editor.document.peek().entry(members[0].id);
    const what = members.length === 1 && entry ? labelOf(entry) : `${members.length} entities`;
    const write = (document: LevelDocument, subject: Subject, place: number): LevelDocument =>
      withPose(document, members[place].id, this.#change?.poseOf(subject) ?? {});
    this.#editor.edit(`${tool} ${what}`, (document) => this.#subjects.reduce(write, document));
  }

  cancel(): void {
    this.#editor.live.previews.takeBack();
  }
}

/** Along the room's axes the leader lands on the room's grid. Along its own it goes by whole steps. */
function moving(gizmo: Gizmo, handle: Handle, start: Pixel, leader: Subject): Follow {
  const measure = measureShift(gizmo, handle, start);
  const free = [0, 1, 2].filter((axis) => (axis === handle.axis) === (handle.kind === 'along'));
  return (pixel, { metres }) => {
    const wanted = measure(pixel);
    if (!wanted) return undefined;
    const amounts = free.map((axis) => {
      const offGrid = gizmo.isOnGrid ? leader.origin[axis] : 0;
      return snapped(vec3d.dot(wanted, gizmo.axes[axis]) + offGrid, metres) - offGrid;
    });
    const shift = free.reduce((sum, axis, i) => vec3d.addScaled(sum, gizmo.axes[axis], amounts[i]), vector3());
    const words = free.map((axis, i) => `${rounded(amounts[i], 3)} m along ${AXIS_NAMES[axis]}`).join(', ');
    return { shift, words: `Move ${words}.`, poseOf: (subject) => subject.moved(shift) };
  };
}

function turning(gizmo: Gizmo, handle: Handle, start: Pixel): Follow {
  const measure = measureTurn(gizmo, handle, start);
  return (pixel, steps) => {
    const wanted = measure(pixel);
    if (wanted === undefined) return undefined;
    const degrees = snapped((wanted * 180) / Math.PI, steps.degrees);
    const words = `Turn ${rounded(degrees, 1)}° about ${AXIS_NAMES[handle.axis]}.`;
    return { words, poseOf: (subject) => subject.turned(gizmo.pivot, gizmo.axes[handle.axis], (degrees * Math.PI) / 180) };
  };
}

/** The leader's scale lands on a step, and never on 0. One that is below a step, as a model in centimetres is, has its factor stepped. */
function scaling(gizmo: Gizmo, handle: Handle, start: Pixel, leader: Subject): Follow {
  const measure = measureFactor(gizmo, handle, start);
  const isEven = handle.kind === 'grow';
  const scale = Math.abs(leader.start.scale[Math.max(handle.axis, 0)]);
  return (pixel, steps) => {
    const step = scale < steps.scale ? steps.scale : steps.scale / scale;
    const factor = Math.max(snapped(measure(pixel) ?? 1, step), step || 0.001);
    const factors = [0, 1, 2].map((axis) => (isEven || axis === handle.axis ? factor : 1));
    const words = `Scale by ${rounded(factor, 3)}${isEven ? '' : ` along ${AXIS_NAMES[handle.axis]}`}.`;
    return { words, poseOf: (subject) => subject.scaled(gizmo.pivot, factors) };
  };
}
