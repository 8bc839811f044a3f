// Runs in the browser.
import { App, audioClip, audioPlugin, corePlugins, playSound, Sound, Timing } from 'transom-engine';
import { Mixer } from '../../hosts/browser/audio-mixer.ts';

const RATE = 48_000;

/** Plays each frame's mixes at sixty frames a second, and gives both channels. */
export async function record(frames, tail = 0.2) {
  const context = new OfflineAudioContext(2, Math.round((frames.length / 60 + tail) * RATE), RATE);
  const decoding = [];
  const decode = context.decodeAudioData.bind(context);
  context.decodeAudioData = (bytes) => decoding[decoding.push(decode(bytes)) - 1];
  const warnings = [];
  const mixer = new Mixer(
    context,
    (fault) => warnings.push(fault),
    () => true,
  );
  for (const [i, mixes] of frames.entries()) {
    if (mixes.length === 0) continue;
    context.suspend(i / 60).then(async () => {
      for (const mix of mixes) mixer.apply(mix);
      await Promise.allSettled(decoding);
      context.resume();
    });
  }
  const sound = await context.startRendering();
  const decoded = await decoding[0]?.then(
    (buffer) => buffer.getChannelData(0),
    () => [],
  );
  return { decoded, left: sound.getChannelData(0), right: sound.getChannelData(1), warnings };
}

export async function startGame() {
  const app = await new App({ maxEntities: 16 }).addPlugins(corePlugins, audioPlugin);
  app.world.spawn(Sound({ src: audioClip({ samples: new Float32Array(RATE).fill(0.5) }), loop: true, spatial: false }));
  playSound(app.world, audioClip({ samples: [1, 1, 1] }));
  for (let frame = 0; frame < 2; frame++) app.update();
  const setSpeed = (speed) => {
    app.world.configure(Timing, { speed });
    app.update();
  };
  return { app, setSpeed };
}
