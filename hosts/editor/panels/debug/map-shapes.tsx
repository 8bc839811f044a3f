import type { VNode } from 'preact';
import type { Desk } from '../desk.ts';
import { BOX, type PlacedLink, type PlacedRoom } from './map-layout.ts';
import { picksOf } from './picks.ts';

const LONGEST_NAME = 15;

export function RoomShape({ desk, room, isHere }: { readonly desk: Desk; readonly room: PlacedRoom; readonly isHere: boolean }): VNode {
  const { name, x, y, isDormant } = room;
  const letters = [...name];
  return (
    <g
      class={`room${isHere ? ' here' : ''}${isDormant ? ' dormant' : ''}`}
      transform={`translate(${x} ${y})`}
      {...picksOf(desk, room.room)}
    >
      <title>{[name, isHere && 'the camera is here', isDormant && 'streamed out'].filter(Boolean).join(', ')}</title>
      <rect x={-BOX.width / 2} y={-BOX.height / 2} width={BOX.width} height={BOX.height} rx={6} />
      <text>{letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join('')}…` : name}</text>
    </g>
  );
}

export function LinkShape({ desk, link }: { readonly desk: Desk; readonly link: PlacedLink }): VNode {
  const { curve, label, kind, isOneWay, isClosed, isWired, scale } = link;
  const [start, ...rest] = curve.map(({ x, y }) => `${x} ${y}`);
  const [, , tail, tip] = curve;
  const angle = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  // A two-way link is read from left to right, whichever end it is written on.
  const isBackwards = !isOneWay && (tip.x - curve[0].x || tip.y - curve[0].y) < 0;
  const factor = Number((isBackwards ? 1 / scale : scale).toPrecision(2));
  const marks = [isClosed && 'closed', scale !== 1 && `×${factor}`].filter(Boolean).join(' ');
  return (
    <g class={`link ${kind}${isClosed ? ' closed' : ''}`} {...picksOf(desk, link.subject)}>
      <title>{link.title}</title>
      <path class="grip" d={`M${start}C${rest.join(' ')}`} />
      <path class="line" d={`M${start}C${rest.join(' ')}`} />
      {isOneWay && <path class="tip" d="M0 0l-8-4v8z" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />}
      <g transform={`translate(${label.x} ${label.y})`}>
        {marks && <text x={isWired ? 5 : 0}>{marks}</text>}
        {isWired && <path class="bolt" d={BOLT} transform={`translate(${marks.length * -3.1} 0)`} />}
      </g>
    </g>
  );
}

const BOLT = 'M1-6l-5 7h3.5l-.5 5 5-7h-3.5z';

export function MapKey(): VNode {
  return (
    <ul class="key">
      {Object.entries({ door: 'Door', window: 'Window', send: 'Sends', possible: 'A wire can link' }).map(([kind, label]) => (
        <li key={kind}>
          <svg class={`link ${kind}`} viewBox="0 -7 18 14" aria-hidden="true">
            <path class="line" d="M0 0h18" />
          </svg>
          {label}
        </li>
      ))}
      <li>
        <svg viewBox="-9 -7 18 14" aria-hidden="true">
          <path class="bolt" d={BOLT} />
        </svg>
        Wired
      </li>
    </ul>
  );
}
