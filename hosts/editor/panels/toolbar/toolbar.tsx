import type { VNode } from 'preact';
import { hideOrShow, playOrStop } from '../commands.ts';
import { Icon } from '../controls/icon.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import type { Desk } from '../desk.ts';
import { FileState, SaveButton } from '../filing-views.tsx';
import { describeChord } from '../shortcuts.ts';
import { AddMenu } from './add-menu.tsx';
import { AxesOption, OverlayOptions, SnapOptions } from './tool-options.tsx';

const TOOLS = [
  ['move', 'Move'],
  ['turn', 'Turn'],
  ['scale', 'Scale'],
] as const;

export function Toolbar(desk: Desk): VNode {
  const { editor, viewport, layout } = desk;
  const [undo, redo] = [editor.history.undoLabel.value, editor.history.redoLabel.value];
  const errand = viewport.errand.value;
  return (
    <div class="toolbar" role="toolbar" aria-label="Tools">
      <FileState {...desk} />
      <div class="group">
        <AddMenu {...desk} />
        <IconButton
          icon="aperture"
          label="Place an aperture"
          chord="P"
          isPressed={errand === 'placing'}
          onClick={() => (errand === 'placing' ? viewport.cancel() : viewport.startPlacing())}
        />
        <IconButton
          icon="link"
          label="Link two apertures"
          chord="L"
          isPressed={errand === 'linking'}
          onClick={() => (errand === 'linking' ? viewport.cancel() : viewport.startLinking())}
        />
      </div>
      <div class="group">
        {TOOLS.map(([tool, label], place) => (
          <IconButton
            key={tool}
            icon={tool}
            label={label}
            chord={`${place + 1}`}
            isPressed={viewport.tool.value === tool}
            onClick={() => (viewport.tool.value = tool)}
          />
        ))}
        <AxesOption {...desk} />
      </div>
      <div class="group">
        <SnapOptions {...desk} />
        <OverlayOptions {...desk} />
      </div>
      <div class="group">
        <IconButton icon="undo" label={undo ? `Undo ${undo}` : 'Undo'} chord="Ctrl+Z" isDisabled={!undo} onClick={() => editor.undo()} />
        <IconButton
          icon="redo"
          label={redo ? `Redo ${redo}` : 'Redo'}
          chord="Ctrl+Shift+Z"
          isDisabled={!redo}
          onClick={() => editor.redo()}
        />
      </div>
      <div class="group last">
        <PlayButton {...desk} />
        <IconButton icon="full" label="Play without the panels" chord="F9" onClick={() => hideOrShow(desk)} />
      </div>
      <div class="group">
        <IconButton icon="keys" label="Shortcuts" chord="?" onClick={() => (layout.showsShortcuts.value = true)} />
        <SaveButton {...desk} />
      </div>
    </div>
  );
}

function PlayButton(desk: Desk): VNode {
  const mode = desk.editor.mode.value;
  const isPlaying = mode === 'playing';
  const title = `${isPlaying ? 'Stop, and go back to the edited level' : 'Play from here'} (${describeChord('Ctrl+Enter')})`;
  return (
    <button
      type="button"
      class={isPlaying ? 'play on' : 'play'}
      title={title}
      disabled={mode === 'switching'}
      onClick={() => playOrStop(desk)}
    >
      <Icon name={isPlaying ? 'stop' : 'play'} />
      {isPlaying ? 'Stop' : 'Play'}
    </button>
  );
}
