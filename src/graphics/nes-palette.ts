import { clamp } from '../base/numbers.ts';
import { rgba } from './bitmap.ts';

/** The volts between which the NES's video signal swings, at each of its four brightnesses. */
const LOW = [0.228, 0.312, 0.552, 0.88];
const HIGH = [0.616, 0.84, 1.1, 1.1];
const [BLACK, WHITE] = [LOW[1], HIGH[3]];
const HUES = 12;
/** The hue that is in phase with the colour burst, which lies opposite blue's axis. */
const BURST_HUE = 8;
/** Each step of brightness delays the signal by about so many degrees. */
const LAG = 5;

/** How a television shows a colour number: a brightness in its high digit, and a hue in its low. */
export function nesColour(number: number): number {
  const [hue, brightness] = [number & 0x0f, (number >> 4) & 3];
  if (hue > HUES + 1) return rgba(0, 0, 0);
  // Hue 0 stays high and hue 13 low, which makes them grey.
  const [low, high] = [hue === 0 ? HIGH : LOW, hue > HUES ? LOW : HIGH].map(
    (volts) => (volts[brightness] - BLACK) / (WHITE - BLACK),
  );
  const degrees = 180 + ((hue - BURST_HUE) * 360) / HUES - brightness * LAG;
  const angle = (degrees * Math.PI) / 180;
  const [luma, chroma] = [(low + high) / 2, (high - low) / 2];
  const [u, v] = [chroma * Math.cos(angle), chroma * Math.sin(angle)];
  const level = (share: number) => clamp(Math.round((luma + share) * 255), 0, 255);
  return rgba(level(1.14 * v), level(-0.395 * u - 0.581 * v), level(2.032 * u));
}
