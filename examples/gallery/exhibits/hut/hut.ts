// A hut that holds a hall. The hut is a solid block, and one link joins its front to the hall's end wall.
import { link } from 'transom-engine';
import type { Doors, Exhibit, Plot, Work } from '../../kit/exhibit.ts';
import { buildHall } from './hall.ts';
import { buildMeadow } from './meadow.ts';

const OPENING = { width: 1.5, height: 2.3 };

export const hut: Exhibit = {
  title: 'The hut',
  text: 'Nine square metres outside, and four hundred inside.\nThere is a radio in there. Listen for it through the door.',
  *build(plot: Plot): Work<Doors> {
    const { entrance, hutDoor } = yield* buildMeadow(plot, OPENING);
    const { hallDoor, exit } = yield* buildHall(plot, OPENING);
    link(plot.world, hutDoor.aperture, hallDoor.aperture);
    return { entrance, exit };
  },
};
