export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}
