// Draws frame time against views as an SVG, with both axes logarithmic.
const [WIDTH, HEIGHT] = [640, 360];
const MARGIN = { left: 64, right: 150, top: 20, bottom: 48 };
const INKS = ['#0b6bcb', '#c2410c', '#6b7280'];

/** Each point has its `views`, and milliseconds for some of the engines by name. */
export function plot(points) {
  const names = [...new Set(points.flatMap(Object.keys))].filter((name) => name !== 'views');
  const counts = [...new Set(points.map(({ views }) => views))];
  const times = points.flatMap((point) => names.map((name) => point[name])).filter(Boolean);
  const [low, high] = [Math.floor(Math.log10(Math.min(...times))), Math.ceil(Math.log10(Math.max(...times)))];
  const x = (views) =>
    Math.round(MARGIN.left + (Math.log(views) / Math.log(Math.max(...counts, 2))) * (WIDTH - MARGIN.left - MARGIN.right));
  const y = (time) =>
    Math.round(HEIGHT - MARGIN.bottom - ((Math.log10(time) - low) / (high - low)) * (HEIGHT - MARGIN.top - MARGIN.bottom));
  const label = (text, atX, atY, anchor, ink = '#333') =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}" fill="${ink}">${text}</text>`;
  const rules = Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i)).flatMap((time) => [
    `<path d="M${MARGIN.left} ${y(time)}H${WIDTH - MARGIN.right}" stroke="#ddd"/>`,
    label(`${time} ms`, MARGIN.left - 8, y(time) + 4, 'end'),
  ]);
  const lines = names.flatMap((name, i) => {
    const corners = counts.map((count) => [x(count), y(points.find((point) => point.views === count && point[name])[name])]);
    return [
      `<polyline points="${corners.join(' ')}" fill="none" stroke="${INKS[i]}" stroke-width="2.5"/>`,
      label(name, corners.at(-1)[0] + 8, corners.at(-1)[1] + 4 + (i === 1 ? -6 : 6 * Math.sign(i)), 'start', INKS[i]),
    ];
  });
  const ticks = counts.map((count) => label(count, x(count), HEIGHT - MARGIN.bottom + 18, 'middle'));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    '<title>Frame time against views</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rules,
    ...lines,
    ...ticks,
    label('views', (MARGIN.left + WIDTH - MARGIN.right) / 2, HEIGHT - 8, 'middle'),
    '</svg>\n',
  ].join('\n');
}
