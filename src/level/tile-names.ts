import type { Level } from './level.ts';
import { hex } from './numbers.ts';

const DEFAULT_NAMES = {
  maze: [
    'empty',
    ...['south-east', 'south-west', 'north-west', 'north-east'].map(
      (side) => `outer corner, corridor ${side}`,
    ),
    ...['above left', 'above right', 'below left', 'below right'].map(
      (side) => `inner corner, corridor ${side}`,
    ),
    ...['below', 'above', 'right', 'left'].map((side) => `straight wall, corridor ${side}`),
    'pellet',
    'power pellet',
    'empty',
  ],
  playfield: ['empty', ...[...'TJZOSLI'].map((piece) => `${piece} block`), 'garbage'],
};

export function tileName(level: Level, byte: number): string {
  return level.tiles[hex(byte)]?.name ?? DEFAULT_NAMES[level.kind][byte] ?? '';
}
