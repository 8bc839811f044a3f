import type { VNode } from 'preact';
import { describeChord } from '../shortcuts.ts';
import { Icon, type IconName } from './icon.tsx';

interface Props {
  readonly icon: IconName;
  /** Its name, and its tooltip. */
  readonly label: string;
  readonly chord?: string;
  readonly isPressed?: boolean;
  readonly isDisabled?: boolean;
  onClick(): unknown;
}

export function IconButton({ icon, label, chord, isPressed, isDisabled, onClick }: Props): VNode {
  const title = chord ? `${label} (${describeChord(chord)})` : label;
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={title}
      aria-pressed={isPressed}
      disabled={isDisabled}
      onClick={() => onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
