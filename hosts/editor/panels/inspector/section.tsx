import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';

interface Props {
  readonly title: string;
  readonly startsOpen?: boolean;
  /** At the end of the heading. */
  readonly last?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Section({ title, startsOpen = true, last, children }: Props): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <section class="section" aria-label={title}>
      <h3>
        <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name={isOpen ? 'down' : 'chevron'} />
          <span class="clip">{title}</span>
        </button>
        {last}
      </h3>
      {isOpen && <div class="fields">{children}</div>}
    </section>
  );
}
