// A level that is a ring of lit rooms, each of 100 entities, with a door to the next. Any ring looks the same from its first room.
import { yaw } from 'transom-engine';

export const ENTITIES_A_ROOM = 100;
const BOXES = ENTITIES_A_ROOM - 5;
const COLORS = ['#b8a088', '#a05840', '#588078', '#d0c8b0', '#506088'];

export function suite(rooms) {
  return { format: 1, entities: Array.from({ length: rooms }, (_, index) => room(index, (index + 1) % rooms)).flat() };
}

function room(index, next) {
  const InRoom = `room ${index}`;
  const Aperture = { width: 2, height: 2.4 };
  const lamp = (z) => ({ InRoom, Transform: { position: [0, 2.5, z] }, PointLight: { intensity: 4, range: 6 } });
  const box = (_, i) => ({
    InRoom,
    Transform: { position: [((i % 10) - 4.5) * 0.8, 0.2, (Math.floor(i / 10) - 4.5) * 0.8] },
    Mesh: { size: [0.3, 0.4, 0.3] },
    Material: { color: COLORS[i % COLORS.length] },
  });
  return [
    { name: InRoom, Room: { ambient: '#606060' } },
    { name: `way in ${index}`, InRoom, Aperture, Transform: { position: [0, 1.2, 4], rotation: yaw(Math.PI) } },
    { InRoom, Aperture, Transform: { position: [0, 1.2, -4] }, PortalLink: { to: `way in ${next}` } },
    lamp(-2),
    lamp(2),
    ...Array.from({ length: BOXES }, box),
  ];
}
