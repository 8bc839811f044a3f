import type { VNode } from 'preact';
import { MenuItem } from '../controls/chooser.tsx';
import { Icon } from '../controls/icon.tsx';
import { Popover } from '../controls/popover.tsx';
import type { Desk } from '../desk.ts';
import { addPreset, addRoom, PRESETS, type Preset } from '../presets.ts';

export function AddMenu(desk: Desk): VNode {
  const { editor, viewport } = desk;
  const add = (preset: Preset): void => {
    const selected = editor.selection.peek().at(-1);
    editor.edit(`add ${preset.title.toLowerCase()}`, (document) => addPreset(document, preset, viewport.spotAhead(), selected));
  };
  const face = [<Icon key="icon" name="add" />, 'Add'];
  return (
    <Popover label="Add" face={face} class="">
      {(close) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: a key that presses an item makes a click.
        <div role="menu" class="add-menu" onClick={close}>
          <fieldset>
            <legend>Places</legend>
            <MenuItem label="Room" icon="room" choose={() => addAndEnterRoom(desk)} />
            <MenuItem label="Aperture" icon="aperture" note="P" choose={() => viewport.startPlacing()} />
            <MenuItem label="Model…" icon="model" choose={() => askForModel(desk)} />
          </fieldset>
          {Object.entries(PRESETS).map(([heading, presets]) => (
            <fieldset key={heading}>
              <legend>{heading}</legend>
              {presets.map((preset) => (
                <MenuItem key={preset.title} label={preset.title} icon={preset.icon} choose={() => add(preset)} />
              ))}
            </fieldset>
          ))}
        </div>
      )}
    </Popover>
  );
}

function askForModel({ filing, viewport }: Desk): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => filing.addModel(input.files ?? [], viewport.spotAhead()));
  input.click();
}

export function addAndEnterRoom({ editor, viewport }: Desk): void {
  if (editor.edit('add room', addRoom)) viewport.enterRoom(editor.selection.peek()[0]);
}
