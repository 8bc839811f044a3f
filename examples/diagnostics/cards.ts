import type { Check, Outcome } from './checks.ts';

export function find<Found extends HTMLElement>(selector: string, within: ParentNode = document): Found {
  return within.querySelector(selector) as Found;
}

/** Adds a card for a check that is still to run, and returns a function that fills it in. */
export function addCard({ id, title, about }: Check): (outcome: Outcome) => void {
  const card = find('article', find<HTMLTemplateElement>('template').content).cloneNode(true) as HTMLElement;
  card.id = id;
  find('h2', card).textContent = title;
  find('.about', card).textContent = about;
  find('#checks').append(card);
  return ({ verdict, note, pictures = {} }) => {
    card.dataset.verdict = verdict;
    find('.verdict', card).textContent = verdict;
    find('.note', card).textContent = note;
    find('.pictures', card).replaceChildren(...Object.entries(pictures).map(figureOf));
  };
}

function figureOf([caption, picture]: [string, ImageData]): HTMLElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height });
  canvas.getContext('2d')?.putImageData(picture, 0, 0);
  const figure = document.createElement('figure');
  figure.append(canvas, Object.assign(document.createElement('figcaption'), { textContent: caption }));
  return figure;
}
