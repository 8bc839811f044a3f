import type { FunctionComponent, VNode } from 'preact';
import { IconButton } from './controls/icon-button.tsx';
import { ApertureList } from './debug/aperture-list.tsx';
import { MapOfRooms } from './debug/room-map.tsx';
import { SystemList } from './debug/system-list.tsx';
import { ViewList } from './debug/view-list.tsx';
import type { Desk } from './desk.ts';
import { ProblemCount, ProblemList } from './problem-list.tsx';
import { SharePanel } from './share/share-panel.tsx';

interface Tab {
  readonly title: string;
  /** Mounted only while its tab is open. */
  readonly Panel: FunctionComponent<Desk>;
  /** Follows the title. */
  readonly Badge?: FunctionComponent<Desk>;
}

const TABS: readonly Tab[] = [
  { title: 'Problems', Panel: ProblemList, Badge: ProblemCount },
  { title: 'Map', Panel: MapOfRooms },
  { title: 'Views', Panel: ViewList },
  { title: 'Apertures', Panel: ApertureList },
  { title: 'Systems', Panel: SystemList },
  { title: 'Share', Panel: SharePanel },
];

/** The tabs under the view. Clicking the open one folds it away. */
export function Dock(desk: Desk): VNode {
  const { tab } = desk.layout;
  const open = TABS.find(({ title }) => title === tab.value);
  return (
    <section class="dock" aria-label="Dock">
      <div class="bar">
        <div role="tablist">
          {TABS.map(({ title, Badge }) => (
            <button
              key={title}
              type="button"
              role="tab"
              aria-selected={title === open?.title}
              onClick={() => (tab.value = title === open?.title ? undefined : title)}
            >
              {title} {Badge && <Badge {...desk} />}
            </button>
          ))}
        </div>
        {open && <IconButton icon="down" label="Fold the dock" onClick={() => (tab.value = undefined)} />}
      </div>
      {open && (
        <div class="page" role="tabpanel" aria-label={open.title}>
          <open.Panel {...desk} />
        </div>
      )}
    </section>
  );
}
