import { InRoom, Text, Transform, textPlugin } from 'transom-engine';
import { nodeFiles } from 'transom-engine/node';
import { PLAIN, stage } from '../render/fixture.ts';
import { toLinear } from '../render/pictures.ts';

export const addText = ({ app }) => app.addPlugins(nodeFiles(), textPlugin);

/** A black room, and a camera that looks along -Z at the origin, where a metre is 32 pixels. */
export async function blackboard() {
  const scene = await stage(PLAIN);
  await addText(scene);
  const room = scene.room({ background: '#000000', ambient: '#000000' });
  const camera = scene.eye(room, { position: [0, 0, 2] }, { fovY: 2 * Math.atan(0.5) });
  const write = (values, pose = {}) => scene.world.spawn(InRoom(room), Transform(pose), Text(values));
  return { ...scene, hall: room, camera, write };
}

/** The red light in a picture, in whole pixels' worth. */
export const inkIn = ({ data }) => data.reduce((sum, byte, at) => (at % 4 === 0 ? sum + toLinear(byte) : sum), 0);
