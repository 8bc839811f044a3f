import { RigidBody } from '../../../../components/physics.ts';
import { Aperture } from '../../../../components/portal.ts';
import { Room } from '../../../../components/room.ts';
import { ChildOf } from '../../../../components/transform.ts';
import type { Entity } from '../../../../engine/ecs/entity.ts';
import { axisLength, isSimilarity, X_AXIS } from '../../../../engine/math/matrix.ts';
import { Similarity, takeSimilarity } from '../../../../engine/math/similarity.ts';
import { familyOf } from '../../../../systems/transform/hierarchy.ts';
import type { EntryId } from '../../document/entry.ts';
import type { LevelDocument } from '../../document/level-document.ts';
import type { Editor } from '../../editor.ts';
import { addEntity } from '../../edits/add.ts';
import { labelOf } from '../../edits/names.ts';
import { withPose } from '../../edits/pose.ts';
import type { Version } from '../../history.ts';
import { type Address, addressOf, referToAddress } from '../address.ts';
import type { Aim, Errand } from '../errand.ts';
import { drawnMatrix } from '../picking/hit-meshes.ts';
import { trace } from '../picking/trace.ts';
import { tidyPosition, tidyRotation, tidyScale } from '../tidy.ts';
import { fitAperture, standAperture } from './fit-aperture.ts';
import { groundOf } from './spot.ts';

/** What an aperture is to be in or under, and the pose of that in the room. */
interface Holder {
  readonly relation: 'InRoom' | 'ChildOf';
  /** Nothing for the default room. */
  readonly address: Address | undefined;
  readonly pose: Similarity;
}

const HINT = 'Click a surface to place the aperture. Shift stands it upright. Esc cancels.';
const OVERHANG = 'The aperture is larger than this face. Click to place it all the same. Esc cancels.';

/** The next click puts this aperture there or, with none given, a new one. With Shift, or with no surface there, it stands free. */
export function placing(editor: Editor, id: EntryId | undefined, done: () => void): Errand {
  const { world, live } = editor;
  const aim: Errand['aim'] = (pixel, { metres }, isShifted): Aim => {
    const entity = id === undefined ? undefined : live.entityOf(id);
    const ignore = new Set(entity ? familyOf(world, entity) : []);
    const leg = trace(world, pixel, ignore).at(-1);
    const holder = leg && holderOn(editor, leg.hit?.entity ?? null, leg.sight.room);
    if (!holder) return {};
    const { sight, hit } = leg;
    const outline = entity && world.has(entity, Aperture) ? world.get(entity, Aperture) : Aperture.defaults;
    const scale = (entity && axisLength(drawnMatrix(world, entity), X_AXIS)) || 1;
    const wish = { width: outline.width * scale, height: outline.height * scale, metres, ignore };
    const { pose, overhangs } =
      hit && !isShifted ? fitAperture(world, hit, sight, wish) : standAperture(hit?.point ?? groundOf(leg), sight, wish);
    pose.scale = scale;
    const click = (): void => {
      const entry = id === undefined ? undefined : editor.document.peek().entry(id);
      editor.edit(`place ${entry ? labelOf(entry) : 'aperture'}`, (document) => withAperture(document, id, holder, pose));
      done();
    };
    return { click, sight, hint: overhangs ? OVERHANG : HINT, ghost: { ...outline, room: sight.room, pose, overhangs } };
  };
  return { kind: 'placing', hint: HINT, aim };
}

/** It follows what it is placed on, unless that is the room itself or has a scale that would distort it. */
function holderOn(editor: Editor, surface: Entity | null, room: Entity | null): Holder | undefined {
  const { world } = editor;
  for (let at = surface; at && !world.has(at, Room); at = world.target(at, ChildOf)) {
    const [address, matrix] = [addressOf(editor, at), drawnMatrix(world, at)];
    const movesAlone = address && (address.node === undefined || world.has(at, RigidBody));
    if (movesAlone && isSimilarity(matrix)) return { relation: 'ChildOf', address, pose: takeSimilarity(matrix, new Similarity()) };
  }
  const address = addressOf(editor, room);
  // A level cannot name a room that the game has made.
  return room && !address ? undefined : { relation: 'InRoom', address, pose: new Similarity() };
}

function withAperture(document: LevelDocument, id: EntryId | undefined, holder: Holder, pose: Similarity): Version {
  const [named, name] = holder.address ? referToAddress(document, holder.address) : [document, undefined];
  const relations = { InRoom: undefined, ChildOf: undefined, [holder.relation]: name };
  const { position, rotation, scale } = holder.pose.inverse().times(pose);
  const local = {
    position: tidyPosition(position, holder.pose.scale),
    rotation: tidyRotation(rotation),
    scale: tidyScale([scale, scale, scale]),
  };
  if (id !== undefined) {
    const moved = Object.entries(relations).reduce((written, [key, value]) => written.with(id, [key], value), named);
    return { document: withPose(moved, id, local), selection: [id] };
  }
  const isListed = holder.address && holder.address.node === undefined;
  const json = { ...(!isListed && relations), Transform: {}, Aperture: {} };
  const added = addEntity(named, json, isListed ? holder.address?.id : undefined);
  return { ...added, document: withPose(added.document, added.selection[0], local) };
}
