/** @import { Headline } from "./page.js" */

const ROW = 30;
const LABELS = 430;
const BARS = 330;

/** @param {string} text */
const escaped = (text) => text.replaceAll("`", "").replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * A bar for each speed-up, from 1x, on a logarithmic scale.
 * @param {(Headline & { label: string })[]} headlines
 */
export function chart(headlines) {
  const logs = headlines.map(({ speedUp }) => Math.log(speedUp));
  const least = Math.min(0, ...logs);
  const x = (/** @type {number} */ log) => Math.round(LABELS + ((log - least) / (Math.max(...logs) - least)) * BARS);
  const height = (headlines.length + 1) * ROW;
  const bars = headlines.map(({ work, against, speedUp, label }, index) => {
    const [left = 0, right = 0] = [x(0), x(Math.log(speedUp))].sort((a, b) => a - b);
    const y = index * ROW + 8;
    return (
      `<text x="${LABELS - 10}" y="${y + 14}" text-anchor="end">${escaped(work)} <tspan fill="#666">vs ${escaped(against)}</tspan></text>` +
      `<rect x="${left}" y="${y}" width="${Math.max(right - left, 1)}" height="20" fill="${speedUp < 1 ? "#c2410c" : "#0f766e"}"/>` +
      `<text x="${right + 6}" y="${y + 14}" font-weight="bold">${label}</text>`
    );
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${LABELS + BARS + 60} ${height}" font-family="sans-serif" font-size="12">
<title>Gatehouse's speed-up over its peers</title>
<rect width="100%" height="100%" fill="#fff"/>
${bars.join("\n")}
<path d="M${x(0)} 4V${height - 20}" stroke="#333"/>
<text x="${x(0)}" y="${height - 6}" fill="#666">1x, logarithmic scale</text>
</svg>
`;
}
