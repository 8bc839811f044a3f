import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { ViewTree } from '../../../../components/view.ts';
import { type Entity, NO_ENTITY } from '../../../../engine/ecs/entity.ts';
import type { Editor } from '../../editor.ts';
import { IconButton } from '../controls/icon-button.tsx';
import type { Desk } from '../desk.ts';
import { layOutMap, type RoomMap } from './map-layout.ts';
import { LinkShape, MapKey, RoomShape } from './map-shapes.tsx';
import { isInWindow, type MapWindow, type Size, tethered, windowAbout, windowOnAll, zoomed } from './map-window.ts';
import { chartRooms } from './room-chart.ts';
import { usePolled } from './use-polled.ts';

/** Below this zoom, words are left out. */
const SPECKS = 0.35;

/** The rooms, and the ways between them. */
export function MapOfRooms(desk: Desk): VNode | null {
  const { editor } = desk;
  const chart = usePolled(() => ({ read: () => chartRooms(editor.world, (entity) => placeInFile(editor, entity)) }), [editor]);
  const here = usePolled(() => ({ read: () => editor.world.resource(ViewTree).roots[0]?.room ?? NO_ENTITY }), [editor]);
  const map = useMemo(() => chart && layOutMap(chart), [chart]);
  if (!map) return null;
  return map.rooms.length > 0 ? <Sheet desk={desk} map={map} here={here} /> : <p class="empty">The level has no rooms.</p>;
}

/** What the game has spawned comes last. */
function placeInFile({ live }: Editor, entity: Entity): number {
  const id = live.entryOf(entity);
  return (id === undefined ? undefined : live.shown.peek().placeOf(id)) ?? Number.MAX_SAFE_INTEGER;
}

/** It follows the camera until it is dragged or zoomed. */
function Sheet({ desk, map, here }: { readonly desk: Desk; readonly map: RoomMap; readonly here: Entity | undefined }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const measured = useSignal<Size>({ width: 1, height: 1 });
  const chosen = useSignal<MapWindow | undefined>(undefined);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => (measured.value = { width: contentRect.width, height: contentRect.height }));
    observer.observe(frame.current as HTMLElement);
    return () => observer.disconnect();
  }, [measured]);

  const size = measured.value;
  const shown =
    chosen.value ??
    windowAbout(
      map.rooms.find(({ room }) => room === here),
      map.rooms,
      size,
    );
  const drag = ({ buttons, movementX, movementY }: PointerEvent): void => {
    const { x, y, zoom } = chosen.peek() ?? shown;
    if (buttons !== 0 && (movementX || movementY))
      chosen.value = tethered({ x: x - movementX / zoom, y: y - movementY / zoom, zoom }, map.rooms);
  };
  const wheel = (event: WheelEvent): void => {
    const { left, top } = (frame.current as HTMLElement).getBoundingClientRect();
    const pointer = { x: event.clientX - left - size.width / 2, y: event.clientY - top - size.height / 2 };
    event.preventDefault();
    const factor = Math.exp(-event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.002 : 0.06));
    chosen.value = tethered(zoomed(chosen.peek() ?? shown, factor, pointer), map.rooms);
  };
  return (
    <div class="map">
      <div ref={frame} onPointerMove={drag} onWheel={wheel}>
        <svg role="img" aria-label="Map of rooms and links" class={shown.zoom < SPECKS ? 'specks' : undefined}>
          <g transform={`translate(${size.width / 2} ${size.height / 2}) scale(${shown.zoom}) translate(${-shown.x} ${-shown.y})`}>
            {map.links.map(
              (link, place) => isInWindow(shown, size, link.curve[0], link.curve[3]) && <LinkShape key={place} desk={desk} link={link} />,
            )}
            {map.rooms.map(
              (room) =>
                isInWindow(shown, size, room) && (
                  <RoomShape key={`room ${room.room}`} desk={desk} room={room} isHere={room.room === here} />
                ),
            )}
          </g>
        </svg>
      </div>
      <aside>
        <div>
          <IconButton icon="full" label="Show every room" onClick={() => (chosen.value = windowOnAll(map.rooms, size))} />
          <IconButton icon="camera" label="Follow the camera" isPressed={!chosen.value} onClick={() => (chosen.value = undefined)} />
        </div>
        <MapKey />
      </aside>
    </div>
  );
}
