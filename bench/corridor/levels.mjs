// One stretch of corridor linked to itself, and its twin: the same stretch laid end to end in one room.
const LENGTH = 4;
const SIDE = 3;
const COLORS = ['#b8a088', '#a05840', '#588078', '#d0c8b0', '#506088'];

/** Each of the four faces is a slab, studded with a grid of blocks. That makes 484 boxes a stretch. */
const GRID = { across: 10, along: 12 };

/**
 * Every pixel is shaded by all the lights of its room, so lamps repeated down the twin would cost it more for each stretch added.
 * Suns look the same in every stretch, and so these eight give both levels the same picture for the same work.
 */
const SUNS = Array.from({ length: 8 }, (_, i) => ({
  InRoom: 'corridor',
  Transform: { rotation: [0.5 * Math.cos((i * Math.PI) / 4 + 0.3), 0.5 * Math.sin((i * Math.PI) / 4 + 0.3), 0, 1] },
  DirectionalLight: { color: i < 4 ? '#ffe0b8' : '#b8d0ff', intensity: 0.6 },
}));

const SETTING = [
  { name: 'corridor', Room: { ambient: '#606060' } },
  { InRoom: 'corridor', Transform: { position: [0.2, 0.1, -0.1] }, Camera: {} },
  ...SUNS,
];

export function looped() {
  // Wider than the corridor, so that its rim is buried in the slabs.
  const end = { InRoom: 'corridor', Aperture: { width: SIDE + 0.1, height: SIDE + 0.1 } };
  const near = { ...end, name: 'near', Transform: { rotation: [0, 1, 0, 0] } };
  const far = { ...end, Transform: { position: [0, 0, -LENGTH] }, PortalLink: { to: 'near' } };
  return { format: 1, entities: [...SETTING, near, far, ...stretch(0)] };
}

export function twin(stretches) {
  return { format: 1, entities: [...SETTING, ...Array.from({ length: stretches }, (_, i) => stretch(-i * LENGTH)).flat()] };
}

/** From `start` along -Z. Blocks come before the slab that they hide, in both levels alike. */
function stretch(start) {
  return [0, 1, 2, 3].flatMap((face) => {
    const [sin, cos] = [Math.sin((face * Math.PI) / 2), Math.cos((face * Math.PI) / 2)].map(Math.round);
    const box = (x, y, z, [width, height, length], color) => ({
      InRoom: 'corridor',
      Transform: { position: [x * cos - y * sin, x * sin + y * cos, start - z] },
      Mesh: { size: face % 2 ? [height, width, length] : [width, height, length] },
      Material: { color, roughness: 0.5 },
    });
    const blocks = Array.from({ length: GRID.across * GRID.along }, (_, i) => {
      const x = ((i % GRID.across) - (GRID.across - 1) / 2) * 0.26;
      const z = ((Math.floor(i / GRID.across) + 0.5) * LENGTH) / GRID.along;
      const height = 0.04 + ((i * 7) % 11) * 0.012;
      return box(x, (height - SIDE) / 2, z, [0.2, height, 0.24], COLORS[(i + Math.floor(i / 7) + face) % COLORS.length]);
    });
    return [...blocks, box(0, -SIDE / 2 - 0.1, LENGTH / 2, [SIDE + 0.4, 0.2, LENGTH], '#787068')];
  });
}
