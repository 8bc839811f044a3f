import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

export interface Choice {
  readonly label: string;
  readonly icon?: IconName;
  readonly note?: string;
  choose(): void;
}

interface Props {
  /** Those that suit what has been typed. */
  choices(filter: string): readonly Choice[];
  close(): void;
}

const MOST_SHOWN = 60;

export function matches(text: string, filter: string): boolean {
  return text.normalize().toLowerCase().includes(filter.trim().normalize().toLowerCase());
}

/** A list that typing narrows. Enter takes its first. */
export function Chooser({ choices, close }: Props): VNode {
  const [filter, setFilter] = useState('');
  const all = choices(filter);
  const take = (choice: Choice | undefined): void => {
    if (!choice) return;
    close();
    choice.choose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter') return;
    // Or the key would go on to press the button that the focus returns to.
    event.preventDefault();
    take(all[0]);
  };
  return (
    <div class="chooser">
      <input
        type="text"
        aria-label="Search"
        placeholder="Search"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div role="menu">
        {all.slice(0, MOST_SHOWN).map((choice, place) => (
          <MenuItem key={place} {...choice} choose={() => take(choice)} />
        ))}
      </div>
      {all.length === 0 && <p class="faint">Nothing matches.</p>}
      {all.length > MOST_SHOWN && <p class="faint">{all.length - MOST_SHOWN} more. Type to narrow the list.</p>}
    </div>
  );
}

export function MenuItem({ label, icon, note, choose }: Choice): VNode {
  return (
    <button type="button" role="menuitem" aria-label={label} onClick={choose}>
      {icon && <Icon name={icon} />}
      <span class="clip">{label}</span>
      {note && <span class="note clip">{note}</span>}
    </button>
  );
}
