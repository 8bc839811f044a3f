// What both engines are set to, wherever a scene is silent.
export const LENS = { fovY: 1.2, near: 0.05 };
export const BACKGROUND = '#101820';
export const ROUGHNESS = 0.5;
export const SPOT = { innerAngle: 0.7, outerAngle: 0.9 };
export const SHADOW_SIZE = 1024;
export const STEP = 1 / 60;
