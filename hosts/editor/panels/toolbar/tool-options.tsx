import type { VNode } from 'preact';
import type { Overlays, Snap } from '../../viewport/viewport.ts';
import { Icon } from '../controls/icon.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { NumberInput } from '../controls/number-input.tsx';
import { Popover } from '../controls/popover.tsx';
import type { Desk } from '../desk.ts';

const STEPS = [
  { key: 'metres', label: 'Move by', unit: ' m', step: 0.05 },
  { key: 'degrees', label: 'Turn by', unit: '°', step: 5 },
  { key: 'scale', label: 'Scale by', unit: '×', step: 0.05 },
] as const;

const OVERLAYS: Readonly<Record<keyof Overlays, string>> = {
  apertures: 'Aperture outlines',
  colliders: 'Colliders',
  markers: 'Lights, cameras and other markers',
};

export function SnapOptions({ viewport: { snap } }: Desk): VNode {
  const change = (part: Partial<Snap>): void => {
    snap.value = { ...snap.value, ...part };
  };
  return (
    <>
      <IconButton icon="snap" label="Snap" isPressed={snap.value.isOn} onClick={() => change({ isOn: !snap.value.isOn })} />
      <Popover label="Snap steps" face={[`${snap.value.metres} m`, <Icon key="icon" name="down" />]}>
        {() =>
          STEPS.map(({ key, label, unit, step }) => (
            <div key={key} class="row">
              <span class="label">{label}</span>
              <NumberInput
                {...{ label, unit, step }}
                min={step}
                value={snap.value[key]}
                onEnter={(size) => Number(size) > 0 && change({ [key]: size })}
              />
            </div>
          ))
        }
      </Popover>
    </>
  );
}

export function AxesOption({ viewport: { axes } }: Desk): VNode {
  const isLocal = axes.value === 'local';
  const title = `The handles follow the axes of the ${isLocal ? 'entity' : 'room'}`;
  return (
    <button type="button" class="quiet axes" title={title} onClick={() => (axes.value = isLocal ? 'world' : 'local')}>
      {isLocal ? 'Own axes' : 'Room axes'}
    </button>
  );
}

export function OverlayOptions({ viewport: { overlays } }: Desk): VNode {
  return (
    <Popover label="Overlays" face={[<Icon key="eye" name="eye" />, <Icon key="down" name="down" />]}>
      {() =>
        Object.entries(OVERLAYS).map(([key, label]) => (
          <label key={key} class="option">
            <input
              type="checkbox"
              checked={overlays.value[key as keyof Overlays]}
              onChange={({ currentTarget }) => (overlays.value = { ...overlays.value, [key]: currentTarget.checked })}
            />
            {label}
          </label>
        ))
      }
    </Popover>
  );
}
