import { TransomError } from '../../engine/error.ts';
import { openDevice } from '../node/open-device.ts';

/** Outermost first. Running out of memory makes later calls invalid, so it is the one to report. */
const ERROR_FILTERS: readonly GPUErrorFilter[] = ['out-of-memory', 'internal', 'validation'];

/** Lends a device to some work. WebGPU carries on past errors and draws black, so any that it met fails the work. */
export async function withDevice<Result>(optionalFeatures: boolean, work: (device: GPUDevice) => Promise<Result>): Promise<Result> {
  const device = await openDevice({ optionalFeatures });
  let problem: string | undefined;
  device.lost.then(({ message }) => {
    problem ??= `The device was lost. ${message}`;
  });
  for (const filter of ERROR_FILTERS) device.pushErrorScope(filter);
  const [outcome] = await Promise.allSettled([work(device)]);
  for (const _ of ERROR_FILTERS) problem = (await device.popErrorScope())?.message ?? problem;
  const message = problem && `The GPU could not draw the level: ${problem.trim()}\n`;
  device.destroy();
  if (message) throw new TransomError({ code: 'gpu-error', message, fix: 'Try a smaller --size, --samples 1 or --no-optional-features.' });
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
