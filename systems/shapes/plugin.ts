import { TransformSystems } from '../../components/transform.ts';
import type { App } from '../../engine/app/app.ts';
import { BeforeStep, PostUpdate } from '../../engine/app/frame.ts';
import { buildInteriors } from './build-interiors.ts';
import { measureMeshes } from './measure-meshes.ts';

export function shapePlugin(app: App): void {
  const order = { chain: true, late: true, before: TransformSystems.Propagate };
  app.addSystems(BeforeStep, [buildInteriors, measureMeshes], order);
  app.addSystems(PostUpdate, [buildInteriors, measureMeshes], order);
}
