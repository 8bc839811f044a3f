import { event } from 'transom-engine';

/** From the game to the page. */
export const Fell = event<{ times: number }>('example:Fell');
