import { type App, PostUpdate, type World } from 'transom-engine';
import { EXHIBITS } from '../gallery.ts';
import { Notice } from '../kit/notice.ts';
import { Entered } from '../visitor/progress.ts';
import { find } from './dom.ts';

const NOTICE_MS = 5000;

export function hudPlugin(app: App): void {
  app.addSystems(PostUpdate, [showCaption, showNotices]);
}

function showCaption(world: World): void {
  for (const { number } of world.read(Entered))
    find('#caption').textContent = `${number} of ${EXHIBITS.length} · ${EXHIBITS[number - 1].title}`;
}

function showNotices(world: World): void {
  for (const { text } of world.read(Notice)) {
    find('#notice').textContent = text;
    find('#notice').animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, NOTICE_MS);
  }
}
