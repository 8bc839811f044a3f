// A level with one of each thing that a game loads, for the tests that run in both placements.
import { readFileSync } from 'node:fs';
import { yaw } from 'transom-engine';
import { decoderPath } from '../../../hosts/node/node-files.ts';
import { BLUE } from '../../assets/fixture.ts';
import { basis } from '../../assets/gpu-pictures.ts';
import { paintPixels } from '../../assets/saved-pictures.ts';
import { withDraco } from '../../models/compress.ts';
import { glb } from '../../models/files.ts';
import { iconFont } from '../../text/icon-font.ts';

export const COLORS = { png: '#0000ff', ktx2: '#00ff00', draco: '#ff0000', text: '#ffffff', ball: '#ffff00', farSky: '#406080' };

export const box = (InRoom, position, size, material) => ({
  InRoom,
  Transform: { position },
  Mesh: { size },
  Material: { unlit: true, ...material },
});
const floor = (room, z) => ({
  ...box(room, [0, -0.1, z], [6, 0.2, 6], { color: '#505050' }),
  Collider: { shape: 'box', size: [6, 0.2, 6] },
});
const poster = (x, image) => box('far', [x, 1.8, -1], [0.7, 0.7, 0.1], { color: '#ffffff', colorMap: { image } });
const door = (name, InRoom, angle) => ({
  name,
  InRoom,
  Transform: { position: [0, 1.5, 0], rotation: yaw(angle) },
  Aperture: { width: 4, height: 3 },
});

/** The ball reaches the portal after a tenth of a second, and straddles it for about half a second. */
export const YARD = {
  format: 1,
  entities: [
    { name: 'near', Room: { background: '#202020' } },
    { name: 'far', Room: { background: COLORS.farSky } },
    {
      name: 'player',
      InRoom: 'near',
      Transform: { position: [0, -0.4, 2] },
      FirstPerson: {},
      Traveler: {},
      Camera: { toneMapping: 'none' },
    },
    { ...door('entry', 'near', 0), PortalLink: { to: 'exit' } },
    door('exit', 'far', Math.PI),
    floor('near', 3),
    floor('far', -3),
    poster(-1.5, 'art/blue.png'),
    poster(1.5, 'art/green.ktx2'),
    { InRoom: 'far', Transform: { position: [-1.2, 0.6, -1] }, Model: { src: 'art/red.glb' } },
    {
      name: 'sign',
      InRoom: 'far',
      Transform: { position: [0, 1.8, -1] },
      Text: { text: '\uebb4', font: 'Icons', size: 1.6, color: COLORS.text },
    },
    {
      name: 'ball',
      InRoom: 'near',
      Transform: { position: [0.5, 0.3, 0.4] },
      Mesh: { shape: 'sphere', radius: 0.3 },
      Material: { unlit: true, color: COLORS.ball },
      Collider: { shape: 'sphere', radius: 0.3 },
      RigidBody: { velocity: [0, 0, -1], angularVelocity: [-1 / 0.3, 0, 0] },
      Traveler: {},
    },
  ],
};

const RED_CUBE = glb(({ mesh, cube }) => ({
  nodes: [{ mesh: mesh(cube({ material: 0 })) }],
  materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] }, extensions: { KHR_materials_unlit: {} } }],
  extensionsUsed: ['KHR_materials_unlit'],
}));
const DECODERS = ['basis_transcoder.js', 'basis_transcoder.wasm', 'draco_decoder_gltf.wasm'];

export const YARD_FILES = {
  ...Object.fromEntries(DECODERS.map((name) => [`js/decoders/${name}`, readFileSync(decoderPath(name))])),
  'yard.json': JSON.stringify(YARD),
  'art/blue.png': BLUE,
  'art/green.ktx2': await basis(
    paintPixels(8, 8, () => [0, 255, 0, 255]),
    { isUASTC: true },
  ),
  'art/red.glb': await withDraco(RED_CUBE),
  'style/fonts.css': '@font-face { font-family: Icons; src: url(icons.ttf) }',
  'style/icons.ttf': iconFont(),
};

export const YARD_OPTIONS = { level: 'yard.json', game: { plugins: ['physicsPlugin', 'modelPlugin', 'textPlugin'] } };

/** The names of the colours that a picture shows. */
export function shownIn({ pixels }, colors = COLORS) {
  const bytes = Buffer.from(pixels);
  const seen = new Set(Array.from({ length: pixels.length / 4 }, (_, at) => `#${bytes.toString('hex', at * 4, at * 4 + 3)}`));
  return Object.keys(colors).filter((name) => seen.has(colors[name]));
}
