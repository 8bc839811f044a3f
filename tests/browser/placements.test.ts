// One game lives through all of this in a worker, and then on the main thread.
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { PATIENCE, PLACEMENTS, sized, useStage } from './launched/fixture.ts';
import { COLORS, shownIn, YARD_FILES, YARD_OPTIONS } from './launched/yard.ts';

const stage = useStage(YARD_FILES);
const films = {};

describe.each(PLACEMENTS)('in the %s placement', (placement) => {
  beforeAll(async () => {
    await stage.reset(sized(72, 48));
    await stage.page.addStyleTag({ url: 'style/fonts.css' });
    expect(await stage.launch(placement, YARD_OPTIONS)).toMatchObject({ placement });
  });

  test('text, pictures, models and physics work, with files from beside the page', async () => {
    const first = await stage.shoot();
    expect(shownIn(first)).toEqual(Object.keys(COLORS));
    expect(stage.site.asked).toEqual(expect.arrayContaining(Object.keys(YARD_FILES)));
    const onPage = async () => new Uint8Array(PNG.sync.read(await stage.page.locator('canvas').screenshot()).data);
    await expect.poll(onPage, PATIENCE).toEqual(first.pixels);

    const later = await stage.shoot(0.25);
    expect(later.pixels).not.toEqual(first.pixels);
    films[placement] = [first.pixels, later.pixels];
  });
});

test('the pictures are the same in the two', () => {
  expect(films.worker).toHaveLength(2);
  expect(films.worker).toEqual(films.main);
});
