// Coverage against error, as an SVG with a point for each bar on the confidence.
const [LEFT, TOP, WIDTH, HEIGHT] = [60, 20, 480, 220];
const MOST_ERROR = 0.15;
const x = (coverage) => Math.round(LEFT + WIDTH * coverage);
const y = (error) => Math.round(TOP + HEIGHT * (1 - Math.min(error / MOST_ERROR, 1)));
const label = (left, top, anchor, text) => `<text x="${left}" y="${top}" text-anchor="${anchor}">${text}</text>`;

export function coverageChart(curve) {
  const points = curve.map(({ coverage, error }) => `${x(coverage)},${y(error)}`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${LEFT + WIDTH + 30}" height="${TOP + HEIGHT + 45}" font-family="sans-serif" font-size="12" fill="#1f2328">`,
    "<title>The share of calls that were wrong, against the share of wanted calls that were made</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...[0, 5, 10, 15].flatMap((error) => [
      `<path d="M${LEFT} ${y(error / 100)}h${WIDTH}" stroke="#d0d7de"/>`,
      label(LEFT - 8, y(error / 100) + 4, "end", `${error}%`),
    ]),
    ...[0, 25, 50, 75, 100].map((coverage) => label(x(coverage / 100), TOP + HEIGHT + 18, "middle", `${coverage}%`)),
    label(LEFT, TOP - 6, "start", "Calls wrong"),
    label(x(0.5), TOP + HEIGHT + 38, "middle", "Wanted calls made, at each least confidence"),
    `<polyline points="${points.join(" ")}" fill="none" stroke="#2f6b43" stroke-width="2"/>`,
    ...curve
      .filter((_, place) => place % 2 === 1)
      .map(({ bar, coverage, error }) => label(x(coverage), y(error) - 8, "end", bar)),
    "</svg>\n",
  ].join("\n");
}
