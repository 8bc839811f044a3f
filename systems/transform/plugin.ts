import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { AfterStep, BeforeStep, PostUpdate } from '../../engine/app/frame.ts';
import { interpolateTransforms } from './interpolate-transforms.ts';
import { recordMotion, rememberPoses } from './motion.ts';
import { propagateTransforms } from './propagate-transforms.ts';

export function transformPlugin(app: App): void {
  const inSet = TransformSystems.Propagate;
  app.addSystems(BeforeStep, [rememberPoses, propagateTransforms], { inSet });
  app.addSystems(AfterStep, [recordMotion, propagateTransforms], { inSet });
  app.addSystems(PostUpdate, [propagateTransforms, interpolateTransforms], { inSet, late: true });
}
