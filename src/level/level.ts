import { MAX_VALUE } from '../base/limits.ts';
import type { Art, LoadedArt } from './art.ts';
import type { SavedCase } from './cases.ts';
import type { RememberedExport } from './exports.ts';
import type { GameSettings } from './game.ts';
import { createGrid, type Grid, valueCount } from './grid.ts';
import { commonRules, KIND_TRAITS, withSupportedRules } from './kinds.ts';
import type { SourceLink } from './links.ts';
import { DEFAULT_MAZE_RULES, type MazeRules } from './maze-rules.ts';
import type { ObjectList } from './objects.ts';
import { DEFAULT_PLAYFIELD_RULES, type PlayfieldRules } from './playfield-rules.ts';
import { isRearranged, type Storage } from './storage.ts';
import type { Tiles, TileSetChoice } from './tiles.ts';
import type { WallPieces } from './wall-shapes.ts';

export const KINDS = ['maze', 'playfield'] as const;
export type Kind = (typeof KINDS)[number];

/** Painting changes `grid.cells` in place. Any other change makes a new level. */
interface LevelOf<K extends Kind, Rules> {
  readonly kind: K;
  /** The file's own "$schema" key, which gives completion in a code editor. */
  readonly schemaPath?: string;
  readonly title: string;
  readonly grid: Grid;
  readonly rules: Rules;
  /** Left out, the cells and rules decide. Ask `tileSetOf` what a value means. */
  readonly tileSet?: TileSetChoice;
  readonly tiles: Tiles;
  readonly wallPieces?: WallPieces;
  readonly table: Storage;
  readonly art: Art;
  readonly loadedArt?: LoadedArt;
  readonly links: SourceLink[];
  readonly exports: RememberedExport[];
  readonly cases: SavedCase[];
  readonly objects?: ObjectList[];
  readonly game?: GameSettings;
}

export type Maze = LevelOf<'maze', MazeRules>;
export type Playfield = LevelOf<'playfield', PlayfieldRules>;
export type Level = Maze | Playfield;

export const DEFAULT_SIZE = { maze: [40, 25], playfield: [10, 20] } as const;

function defaults(grid: Grid) {
  const table: Storage = { bits: 8 };
  return { title: '', grid, tiles: {}, table, art: {}, links: [], exports: [], cases: [] };
}

export function createMaze(grid: Grid, rules: Partial<MazeRules> = {}): Maze {
  return { kind: 'maze', ...defaults(grid), rules: { ...DEFAULT_MAZE_RULES, ...rules } };
}

export function createPlayfield(grid: Grid, rules: Partial<PlayfieldRules> = {}): Playfield {
  return { kind: 'playfield', ...defaults(grid), rules: { ...DEFAULT_PLAYFIELD_RULES, ...rules } };
}

/** Where nothing says which kind it is, exactly 10x20 cells are a playfield. */
export function createLevel(grid: Grid, kind?: Kind): Level {
  const [width, height] = DEFAULT_SIZE.playfield;
  kind ??= grid.width === width && grid.height === height ? 'playfield' : 'maze';
  return { kind, ...defaults(grid), rules: { ...KIND_TRAITS[kind].defaultRules } } as Level;
}

/** A new level to paint in, with the default tiles and a start that suits its size. */
export function createBlankLevel(kind: Kind, width: number, height: number, bits: 8 | 16): Level {
  const level = createLevel(createGrid(width, height, 0, 2 ** bits), kind);
  const fitted = withSupportedRules(level, KIND_TRAITS[kind].rulesForSize(width, height));
  return { ...fitted, table: { bits }, tileSet: 'default' };
}

/** A table of words is held as bytes until it is given a value that needs more. */
export function highestValue({ grid, table }: Level): number {
  return table.bits >= 16 ? MAX_VALUE : valueCount(grid) - 1;
}

/** A cell's width and height in level pixels. */
export function cellSize(level: Level): readonly [number, number] {
  return commonRules(level).cellSize;
}

/** Cells from the start of one row to the next, as the game's index counts them. */
export function rowLength({ grid, table }: Level): number {
  // The stride of such a table counts its own rows, which are not the level's.
  if (isRearranged(table)) return grid.width;
  // Every row starts on a new byte.
  const cellsPerByte = Math.max(1, 8 / table.bits);
  return (table.stride ?? Math.ceil(grid.width / cellsPerByte)) * cellsPerByte;
}
