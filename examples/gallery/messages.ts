// All that passes between the game, which runs in a worker, and the page round it.
import { event } from 'transom-engine';

export type PadCommand = 'toggle' | 'up' | 'down' | 'less' | 'more' | 'press';

// From the game to the page.
export const Building = event<{ readonly share: number }>('gallery:Building');
export const Ready = event<{ readonly titles: readonly string[] }>('gallery:Ready');
export const Caption = event<{ readonly text: string }>('gallery:Caption');
export const Announcement = event<{ readonly text: string }>('gallery:Announcement');
export const Armed = event('gallery:Armed');
export const PadUsed = event<{ readonly command: PadCommand }>('gallery:PadUsed');
export const Drawn = event<{ readonly views: number; readonly depth: number; readonly drawCalls: number }>('gallery:Drawn');
export const PreferencesAre = event<Readonly<Record<string, number | boolean>>>('gallery:PreferencesAre');

// From the page to the game.
export const Prefer = event<{ readonly values: unknown }>('gallery:Prefer');
export const Pause = event<{ readonly isPaused: boolean }>('gallery:Pause');
export const StartAgain = event('gallery:StartAgain');
export const Touch = event<{ readonly control: string; readonly isDown: boolean }>('gallery:Touch');
