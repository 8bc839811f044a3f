import { type Comparison, compare, isBlank } from './compare.ts';
import { atThreshold, byLamplight, colonnade, gate, type Scene, withPlank } from './scenes.ts';
import { type Setup, type Size, type Studio, shootInWorker, Unavailable } from './studio.ts';

export interface Outcome {
  readonly verdict: 'pass' | 'fail' | 'skip';
  readonly note: string;
  readonly pictures?: Readonly<Record<string, ImageData>>;
}

export interface Check {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  readonly setup: Setup;
  run(studio: Studio, size: Size): Promise<Outcome>;
}

/** Where two surfaces meet at an aperture, a sample can fall to neither. That may happen along a line, and never over an area. */
const straysAllowed = ({ height }: ImageData, { samples }: Setup): number => Math.round((height / 16) * samples);

const FULL: Setup = { samples: 1, optionalFeatures: true };
const PLAIN: Setup = { samples: 1, optionalFeatures: false };

function describe({ differing, stray, leaked, map }: Comparison): string {
  return `${differing} of ${map.width * map.height} pixels differ, ${stray} stray, ${leaked} leaked`;
}

async function shootTwins(studio: Studio, scene: Scene): Promise<[Comparison, Outcome['pictures']]> {
  const twin = await studio.shoot(scene, false);
  const portal = await studio.shoot(scene, true);
  if (isBlank(twin) || studio.views < 2) throw new Error('Nothing was drawn to compare.');
  const comparison = compare(portal, twin);
  return [comparison, { Portal: portal, Twin: twin, Difference: comparison.map }];
}

function twins(id: string, title: string, about: string, scene: Scene, setup = FULL): Check {
  async function run(studio: Studio): Promise<Outcome> {
    const [comparison, pictures] = await shootTwins(studio, scene);
    const allowed = straysAllowed(comparison.map, setup);
    const holds = comparison.stray <= allowed && comparison.leaked === 0;
    return { verdict: holds ? 'pass' : 'fail', note: `${describe(comparison)}; ${allowed} may stray`, pictures };
  }
  return { id, title, about, setup, run };
}

function needingClipDistances(check: Check): Check {
  async function run(studio: Studio, size: Size): Promise<Outcome> {
    if (!studio.device.features.has('clip-distances')) throw new Unavailable('This GPU has no clip distances, and Transom does without.');
    return check.run(studio, size);
  }
  return { ...check, run };
}

function identical(pictures: Readonly<Record<string, ImageData>>): Outcome {
  const [seen, wanted] = Object.values(pictures);
  const comparison = compare(seen, wanted, 0);
  const verdict = comparison.differing === 0 && !isBlank(wanted) ? 'pass' : 'fail';
  return { verdict, note: `${describe(comparison)}; none may differ`, pictures: { ...pictures, Difference: comparison.map } };
}

async function loseDevice(studio: Studio): Promise<Outcome> {
  const Before = await studio.shoot(gate(), true);
  return identical({ After: await studio.survive(), Before });
}

async function useWorker(studio: Studio, size: Size): Promise<Outcome> {
  return identical({ Worker: await shootInWorker(size, FULL), Page: await studio.shoot(gate(), true) });
}

async function catchError(studio: Studio): Promise<Outcome> {
  const [comparison, pictures] = await shootTwins(studio, gate({ error: 0.3 }));
  const allowed = straysAllowed(comparison.map, FULL);
  return {
    verdict: comparison.stray > allowed ? 'pass' : 'fail',
    note: `${describe(comparison)}; more than ${allowed} must stray`,
    pictures,
  };
}

export function allChecks(): Check[] {
  const clipped = 'What lies behind the exit is cut away by the GPU’s clip distances.';
  const oblique = 'The same with no optional feature: an oblique near plane, and 24-bit depth.';
  return [
    needingClipDistances(twins('clip-1', 'Clip distances, 1 sample', clipped, gate())),
    needingClipDistances(twins('clip-4', 'Clip distances, 4 samples', clipped, gate(), { ...FULL, samples: 4 })),
    twins('oblique-1', 'Oblique plane, 1 sample', oblique, gate(), PLAIN),
    twins('oblique-4', 'Oblique plane, 4 samples', oblique, gate(), { ...PLAIN, samples: 4 }),
    twins('threshold', 'On the threshold', 'The eye is 2 mm from the portal, where each fragment is tested.', atThreshold(), PLAIN),
    twins('recursion', 'Recursion', 'One bay that leads into itself twelve times, against thirteen in a row.', colonnade),
    twins('scale', 'Scale', 'The garden is really twenty times the size.', gate({ scale: 20 })),
    twins('slicing', 'Slicing', 'A plank is half in one room and half in the other.', withPlank()),
    twins('light', 'Light and shadow', 'A lamp on this side casts shadows on that.', byLamplight()),
    {
      id: 'device-loss',
      title: 'Device loss',
      about: 'The GPU device is destroyed, and the picture must return.',
      setup: FULL,
      run: loseDevice,
    },
    { id: 'worker', title: 'Worker', about: 'The same game runs in a worker.', setup: FULL, run: useWorker },
    {
      id: 'control',
      title: 'Control',
      about: 'The exit is 30 cm out of place on purpose, and that must be noticed.',
      setup: FULL,
      run: catchError,
    },
  ];
}
