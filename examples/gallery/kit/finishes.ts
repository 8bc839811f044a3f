// Every surface in the gallery is one of these. They share one shader, which paints its patterns from numbers: there are no pictures.
import { type Bundle, type Color, Material, type Plugin, surfaceShader } from 'transom-engine';
import code from './finishes.wgsl';

export type Finish = Bundle;

const SHADER = 'gallery:finish';

/** In the order of the cases in finishes.wgsl. */
const PATTERNS = ['none', 'plaster', 'tiles', 'chequer', 'planks', 'masonry', 'stripes', 'turf', 'sand', 'water', 'clouds'] as const;

export function finishPlugin(): Plugin {
  return surfaceShader({ name: SHADER, code });
}

/** `size` is that of one tile, plank or stripe, in metres. */
function patterned(pattern: (typeof PATTERNS)[number], size: number, look: Parameters<typeof Material>[0]): Finish {
  return Material({ ...look, shader: SHADER, parameters: [PATTERNS.indexOf(pattern), size, 0, 0] });
}

export const matt = (color: Color): Finish => patterned('none', 1, { color, roughness: 0.85 });
export const flat = (color: Color): Finish => patterned('none', 1, { color, unlit: true, castsShadows: false });
export const grass = (): Finish => patterned('none', 1, { color: '#ffffff', emissive: '#283c08', roughness: 1, castsShadows: false });
export const gloss = (color: Color): Finish => patterned('none', 1, { color, roughness: 0.28 });
export const metal = (color: Color): Finish => patterned('none', 1, { color, roughness: 0.35, metallic: 0.75 });
export const plaster = (color: Color): Finish => patterned('plaster', 1, { color, roughness: 0.95 });
export const tiles = (color: Color, size: number, roughness = 0.6): Finish => patterned('tiles', size, { color, roughness });
export const chequer = (color: Color, size: number): Finish => patterned('chequer', size, { color, roughness: 0.3 });
export const planks = (color: Color, size = 0.2): Finish => patterned('planks', size, { color, roughness: 0.45 });
export const masonry = (color: Color, size = 0.45): Finish => patterned('masonry', size, { color, roughness: 0.9 });
export const stripes = (color: Color, size: number): Finish => patterned('stripes', size, { color, roughness: 0.9 });
export const turf = (color: Color): Finish => patterned('turf', 1, { color, roughness: 1 });
export const sand = (color: Color): Finish => patterned('sand', 0.45, { color, roughness: 1 });
export const water = (color: Color): Finish => patterned('water', 0.5, { color, roughness: 0.08, metallic: 0.45 });
export const clouds = (color: Color): Finish => patterned('clouds', 130, { color, unlit: true, alphaMode: 'blend' });
export const glass = (color: Color, opacity: number): Finish => patterned('none', 1, { color, opacity, roughness: 0.1 });

/** Above a `strength` of 1 it blooms. It lights nothing. */
export function glow(color: Color, strength = 2.5): Finish {
  return patterned('none', 1, { color: '#000000', roughness: 1, emissive: color, emissiveIntensity: strength, castsShadows: false });
}

export const BRASS: Color = '#e2b25a';
export const IVORY: Color = '#f6eedd';
export const INK: Color = '#1d2233';
export const LAMPLIGHT: Color = '#ffd9a8';
