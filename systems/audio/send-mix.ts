import { LoadedAssets } from '../../components/assets.ts';
import { Sound, SoundMix } from '../../components/audio.ts';
import { Time, Timing } from '../../engine/app/time.ts';
import type { AudioClip } from '../../engine/assets/audio-clip.ts';
import { resource } from '../../engine/ecs/resource.ts';
import type { World } from '../../engine/ecs/world.ts';
import { empty } from '../../engine/pool.ts';
import { Library } from '../assets/library.ts';
import { type Mix, MixOutput, type VoiceMix } from './mix.ts';
import { type Source, Sources } from './sources.ts';

/** What the mixer was last told. */
const Sent = resource('SentMix', () => ({
  clips: new Map<string, AudioClip>(),
  voices: undefined as readonly VoiceMix[] | undefined,
  deliveries: 0,
  volume: 1,
  speed: 1,
  /** The frame in or after which the loop was last stopped. */
  heldAt: -1,
}));

/** For a loop that has stopped: all is paused where it is, until another frame runs. */
export function holdMix(world: World): void {
  const sent = world.resource(Sent);
  const { voices, volume } = sent;
  Object.assign(sent, { speed: 0, heldAt: world.resource(Time).frames });
  if (voices) world.resource(MixOutput)({ load: [], unload: [], voices, ended: [], volume, paused: true });
}

export function sendMix(world: World): void {
  const sources = world.resource(Sources);
  const sent = world.resource(Sent);
  const { volume } = world.resource(SoundMix);
  const speed = sent.heldAt === world.resource(Time).frames ? 0 : world.resource(Timing).speed;
  const { deliveries } = world.resource(Library);
  const areClipsStale = sources.areClipsStale || deliveries !== sent.deliveries;
  if (!sources.isMixStale && !areClipsStale && volume === sent.volume && speed === sent.speed) return;
  const { load, unload } = areClipsStale ? reviewClips(world) : { load: [], unload: [] };
  // A game that has no clip needs no mixer.
  if (sent.clips.size + unload.length > 0 && world.hasResource(MixOutput)) {
    const voices = sources.heard.map((source) => mixOf(world, source, speed));
    sent.voices = voices;
    world.resource(MixOutput)({ load, unload, voices, ended: [...sources.ended], volume, paused: speed === 0 });
  }
  Object.assign(sent, { deliveries, volume, speed });
  empty(sources.ended);
  sources.isMixStale = sources.areClipsStale = false;
}

/** A clip is decoded as soon as anything names or holds it, so that it is ready when it is played. */
function reviewClips(world: World): Pick<Mix, 'load' | 'unload'> {
  const sent = world.resource(Sent);
  const former = sent.clips;
  sent.clips = new Map();
  for (const asset of world.resource(LoadedAssets).values()) if (asset.kind === 'audio') sent.clips.set(asset.key, asset as AudioClip);
  for (const { clip } of world.resource(Sources).byEntity.values()) if (clip) sent.clips.set(clip.key, clip);
  return {
    load: [...sent.clips.values()].filter(({ key }) => !former.has(key)),
    unload: [...former.keys()].filter((key) => !sent.clips.has(key)),
  };
}

function mixOf(world: World, { entity, id, clip, time, gain, direction }: Source, speed: number): VoiceMix {
  const { loop, rate, spatial } = world.columns(Sound);
  const pan = spatial[entity] ? direction[0] : null;
  return { id, clip: (clip as AudioClip).key, time, loop: loop[entity] === 1, rate: rate[entity] * (speed || 1), gain, pan };
}
