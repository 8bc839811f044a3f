import { derived } from './component.ts';

/**
 * On an entity that is set aside, such as one in a released room. It keeps its components, and they can be read and written, but no
 * query finds it unless it says `evenDormant`. To systems, going dormant is losing every component, and waking is gaining them.
 */
export const Dormant = derived('Dormant', {});
