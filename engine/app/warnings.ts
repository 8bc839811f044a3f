import { resource } from '../ecs/resource.ts';
import { describeFault, type Fault } from '../error.ts';

/** Told of faults that the engine carries on from. They go to the console until another function is inserted. */
export const Warn = resource<(fault: Fault) => void>('Warn', () => (fault) => console.warn(`Transom: ${describeFault(fault)}`));
