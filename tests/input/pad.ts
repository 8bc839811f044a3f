/** A gamepad of the standard mapping, with these axes and, by their places, these buttons. The rest are at rest. */
export const pad = (axes = [], buttons = {}) => ({
  connected: true,
  mapping: 'standard',
  axes: Array.from({ length: 4 }, (_, index) => axes[index] ?? 0),
  buttons: Array.from({ length: 17 }, (_, index) => ({ value: buttons[index] ?? 0 })),
});
