export { AnimationSystems, Animator, Bone, ClipFinished, Morph, Rig, Skin } from './components/animation.ts';
export { AssetFailed, assetOf, Loading } from './components/assets.ts';
export { Heard, Listener, Sound, SoundBudget, SoundEnded, SoundMix, type Voice } from './components/audio.ts';
export { Camera, Resolution, Screen } from './components/camera.ts';
export { Carrier, CarryActions, Character, Footing, Holding, HoldLost, Steering, ThirdPerson } from './components/character.ts';
export { DeviceLost, DeviceRestored } from './components/device.ts';
export { FirstPerson, FirstPersonSystems, WalkActions } from './components/first-person.ts';
export { type Action, action, type Control, Input, InputSystems } from './components/input.ts';
export { Unregistered, Unsaved } from './components/level.ts';
export { DirectionalLight, LightBudget, PointLight, SpotLight } from './components/light.ts';
export { Material } from './components/material.ts';
export { Mesh } from './components/mesh.ts';
export { Model, type ModelFile } from './components/model.ts';
export { Name } from './components/name.ts';
export { type Channel, GameRestarted, Page, type Placement } from './components/page.ts';
export { PARTICLE_LIMITS, ParticleEmitter } from './components/particles.ts';
export {
  Collider,
  type Collision,
  CollisionEnded,
  CollisionStarted,
  Force,
  Joint,
  JointBroken,
  PhysicsSystems,
  RigidBody,
} from './components/physics.ts';
export {
  Aperture,
  Crossed,
  PortalClosed,
  PortalLink,
  PortalMoved,
  PortalOpened,
  PortalRelinked,
  PortalSystems,
  Straddling,
  Traveler,
} from './components/portal.ts';
export { Rim } from './components/rim.ts';
export { InRoom, Interior, Room, Sky } from './components/room.ts';
export { Stats } from './components/stats.ts';
export { KeepResident, RoomReady, RoomReleased, Streaming } from './components/streaming.ts';
export { Text } from './components/text.ts';
export { ChildOf, DrawnTransform, GlobalTransform, Transform, TransformSystems } from './components/transform.ts';
export { type View, ViewBudget, ViewTree } from './components/view.ts';
export { Hidden, InEveryRoom } from './components/visibility.ts';
export {
  Activated,
  type Activation,
  ArrivalPoint,
  Arrived,
  Gateway,
  Occupants,
  Switch,
  Trigger,
  TriggerLeft,
  Wire,
  WiringActions,
  WiringSystems,
} from './components/wiring.ts';
export { App, type Plugin, type Runner } from './engine/app/app.ts';
export { anyMatch, not, onEvent } from './engine/app/conditions.ts';
export { FixedUpdate, PostUpdate, PreUpdate, Render, Startup, Update } from './engine/app/frame.ts';
export { runSchedule } from './engine/app/schedules.ts';
export { getState, inState, type State, setState, state } from './engine/app/state.ts';
export {
  type Condition,
  type Schedule,
  type System,
  type SystemOptions,
  type SystemSet,
  schedule,
  systemSet,
} from './engine/app/system.ts';
export { Time, Timing } from './engine/app/time.ts';
export { Warn } from './engine/app/warnings.ts';
export type { Asset } from './engine/assets/asset.ts';
export { type AudioClip, type AudioClipInput, audioClip } from './engine/assets/audio-clip.ts';
export { type Clip, type ClipInput, clip } from './engine/assets/clip.ts';
export { type Geometry, type GeometryInput, geometry } from './engine/assets/geometry.ts';
export { type Picture, picture } from './engine/assets/picture.ts';
export type { LoadProgress } from './engine/assets/progress.ts';
export { type Skeleton, type SkeletonInput, skeleton } from './engine/assets/skeleton.ts';
export { assetField } from './engine/ecs/asset-field.ts';
export { type Bundle, type Component, type ComponentType, component, type Relation, relation } from './engine/ecs/component.ts';
export { Dormant } from './engine/ecs/dormant.ts';
export type { Entity, EntityHandle } from './engine/ecs/entity.ts';
export { type EventType, event } from './engine/ecs/event.ts';
export { type Color, field, type Quat, type Vec3 } from './engine/ecs/fields.ts';
export type { Matches } from './engine/ecs/matches.ts';
export { added, changed, evenDormant, type Query, query, without } from './engine/ecs/query.ts';
export { type Resource, resource, type Settings, settings } from './engine/ecs/resource.ts';
export type { Field } from './engine/ecs/schema.ts';
export { World, type WorldOptions } from './engine/ecs/world.ts';
export { type Fault, TransomError } from './engine/error.ts';
export { deviceResource } from './engine/gpu/device-resource.ts';
export { combine, pitch, roll, turn, yaw } from './engine/math/rotation.ts';
export { Similarity } from './engine/math/similarity.ts';
export { audioPlugin } from './hosts/audio-plugin.ts';
export { type BrowserOptions, checkWebGpu, defaultPlugins } from './hosts/browser/default-plugins.ts';
export { type WebFileOptions, webFiles } from './hosts/browser/web-files.ts';
export { corePlugins } from './hosts/core-plugins.ts';
export { animationPlugin } from './systems/animation/plugin.ts';
export { ASSET_LIMITS } from './systems/assets/limits.ts';
export { type HeldAsset, preload } from './systems/assets/preload.ts';
export { untilLoaded, type WaitOptions } from './systems/assets/until-loaded.ts';
export { playSound, type SoundOptions } from './systems/audio/play-sound.ts';
export { type Aim, aimOf } from './systems/characters/aim.ts';
export { pickUp, throwHeld } from './systems/characters/pick-up.ts';
export { physicsPlugin } from './systems/characters/plugin.ts';
export { findFlaws } from './systems/checks/find-flaws.ts';
export type { Flaw } from './systems/checks/flaw.ts';
export { type Trial, type TrialOptions, tryPortals } from './systems/checks/trials/try-portals.ts';
export { checkLevel } from './systems/levels/check-level.ts';
export { describeLevelFault, LevelError, type LevelFault, type LevelReport } from './systems/levels/level-fault.ts';
export { levelSchema } from './systems/levels/level-schema.ts';
export { LEVEL_LIMITS } from './systems/levels/limits.ts';
export { type LoadedLevel, loadLevel, unloadLevel } from './systems/levels/load-level.ts';
export { nodeOf } from './systems/levels/node-of.ts';
export { openLevel } from './systems/levels/open-level.ts';
export type { LevelOptions } from './systems/levels/read-level.ts';
export { frameForViewing } from './systems/models/frame-for-viewing.ts';
export { modelPlugin } from './systems/models/plugin.ts';
export { emitParticles } from './systems/particles/emit-particles.ts';
export { particlePlugin } from './systems/particles/plugin.ts';
export { applyAngularImpulse, applyImpulse, isAsleep, massOf } from './systems/physics/impulses.ts';
export { castRay, type RayOptions } from './systems/physics/queries/cast-ray.ts';
export { castShape, type ShapeCastOptions } from './systems/physics/queries/cast-shape.ts';
export { type Fit, type FitOptions, fitPortal, type NoFitReason } from './systems/physics/queries/fit/fit-portal.ts';
export { lineOfSight, type Sight, type SightOptions } from './systems/physics/queries/line-of-sight.ts';
export { type OverlapOptions, overlap } from './systems/physics/queries/overlap.ts';
export type { Place } from './systems/physics/queries/place.ts';
export type { Cast, CastOptions, Hit, QueryFilter, Segment } from './systems/physics/queries/query.ts';
export type { QueryShape } from './systems/physics/queries/query-shape.ts';
export { findRoute, type RouteOptions, type Way } from './systems/physics/queries/routes/find-route.ts';
export type { Hop } from './systems/physics/route.ts';
export { stateHash } from './systems/physics/state-hash.ts';
export { type LinkOptions, link, unlink } from './systems/portals/link.ts';
export { type NoViewReason, whyNoView } from './systems/portals/why-no-view.ts';
export { type GovernorOptions, governorPlugin } from './systems/quality/governor.ts';
export { QUALITY_TIERS, type Quality, qualityOf, setQuality } from './systems/quality/tiers.ts';
export { Drawing, DrawOpaque, DrawTransparent, RenderSystems } from './systems/render/drawing.ts';
export { onEachDevice } from './systems/render/features.ts';
export type { PipelineOptions } from './systems/render/game-pipeline.ts';
export { type SurfaceShader, surfaceShader } from './systems/render/meshes/surface-shaders.ts';
export { type RenderOptions, type RenderTarget, renderPlugin } from './systems/render/plugin.ts';
export type { Surface } from './systems/render/surface.ts';
export { rimPlugin } from './systems/rims/plugin.ts';
export { levelText } from './systems/saves/level-text.ts';
export { restoreWorld } from './systems/saves/restore-world.ts';
export { type Save, type SaveOptions, saveWorld } from './systems/saves/save-world.ts';
export type { LevelInput } from './systems/staging/stage-drafts.ts';
export { stageEntities } from './systems/staging/stage-entities.ts';
export { type LevelStageOptions, stageLevel, stageLink } from './systems/staging/stage-level.ts';
export { stageRevision } from './systems/staging/stage-revision.ts';
export type { StagedChange, StageOptions } from './systems/staging/staging.ts';
export { streamingPlugin } from './systems/streaming/plugin.ts';
export { type Residency, residencyOf } from './systems/streaming/residences.ts';
export { textPlugin } from './systems/text/plugin.ts';
export { roomOf } from './systems/transform/hierarchy.ts';
export { teleport } from './systems/transform/teleport.ts';
export { wiringPlugin } from './systems/wiring/plugin.ts';
export { switchInReach } from './systems/wiring/switches.ts';
export { activate } from './systems/wiring/wires.ts';
