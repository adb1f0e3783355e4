import { hexToRgb } from './convert.js';

export function textColourFor(background) {
  const { r, g, b } = hexToRgb(background);
  const brightness = 0.299 * r + 0.587 * g + 0.114 * b;
  return brightness > 140 ? '#000000' : '#ffffff';
}
