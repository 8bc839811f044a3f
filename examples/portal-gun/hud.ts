import { type App, event, PostUpdate, type World } from 'transom-engine';

/** Replaces the line of text at the top of the page. */
export const Notice = event<{ readonly text: string }>('Notice');

const MARKUP = `
  <div style="position: fixed; inset: 0; margin: auto; width: 16px; height: 26px; border-radius: 50%;
    border: 3px solid transparent; border-left-color: #28a0ff; border-right-color: #ff8c1c;
    background: radial-gradient(circle, #fff 1.5px, #0008 2.5px, transparent 3px)"></div>
  <p role="status" style="position: fixed; inset: 24px 24px auto; text-align: center; color: #fff; text-shadow: 0 1px 4px #000">
    Left and right click shoot portals at the white panels. Fall into one to fly out of the other, and reach the ledge.
  </p>`;

/** A crosshair and the latest notice, over a canvas that fills the page. */
export function hudPlugin(app: App): void {
  const hud = document.body.appendChild(document.createElement('div'));
  hud.style.pointerEvents = 'none';
  hud.innerHTML = MARKUP;
  const status = hud.querySelector('p') as HTMLElement;
  app.onDispose(() => hud.remove());
  app.addSystems(PostUpdate, function showNotices(world: World): void {
    for (const { text } of world.read(Notice)) status.textContent = text;
  });
}
