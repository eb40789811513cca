import type { Level } from './level.ts';
import { hex } from './numbers.ts';

const DEFAULT_NAMES = {
  maze: [
    'empty',
    ...['SE', 'SW', 'NW', 'NE'].map((side) => `outer corner, open ${side}`),
    ...['NW', 'NE', 'SW', 'SE'].map((side) => `inner corner, open ${side}`),
    ...['below', 'above', 'right', 'left'].map((side) => `wall, open ${side}`),
    'pellet',
    'power pellet',
    'empty',
  ],
  playfield: [
    'empty',
    ...[...'TJZOSLI'].map((piece) => `${piece} block`),
    'garbage',
    ...['left end', 'middle, flat', 'right end', 'top end', 'middle, upright', 'bottom end'].map(
      (part) => `I, ${part}`,
    ),
  ],
};

export function tileName(level: Level, byte: number): string {
  const own = level.art.tiles;
  // The default names describe the default pictures, and would mislead beside a game's own.
  const usual = own ? own.labels?.[hex(byte)] : DEFAULT_NAMES[level.kind][byte];
  return level.tiles[hex(byte)]?.name ?? usual ?? '';
}
