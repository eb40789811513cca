import type { Start } from '../../../src/level/cases.ts';
import type { Kind, Level, Maze, Playfield } from '../../../src/level/level.ts';
import { LETTERS, wayOf } from '../../../src/maze/directions.ts';
import { clustersOf } from '../../../src/verify/marks.ts';
import { velocityOf } from '../../../src/verify/maze/model.ts';
import { C_EXTENSIONS, SOURCE_EXTENSIONS } from '../../../src/verify/names.ts';
import type { Disagreement, VerifyReport } from '../../../src/verify/report.ts';

const MOST_PLACES = 100;

/** What differs between kinds of level in setting up a verification and showing its result. */
interface VerifyKind<L extends Level = Level> {
  programs: { hint: string; extensions: string[] };
  /** The inputs of a C routine that are chosen from its variables, with their captions. */
  chosenInputs: [key: 'x' | 'y' | 'result' | 'piece' | 'rotation' | 'mask', label: string][];
  typedInputs: [key: 'velocity' | 'heading', label: string, example: string][];
  /** The disagreements to list. `size` counts the positions that one stands for. */
  places(level: L, report: VerifyReport): { example: Disagreement; size?: number }[];
  /** A run of the rules that ends in the same test. */
  runTo(level: L, disagreement: Disagreement): { start: Start; moves: string };
}

const MAZE: VerifyKind<Maze> = {
  programs: {
    hint: 'C or NASM source, or a .com and its .map',
    extensions: [...C_EXTENSIONS, ...SOURCE_EXTENSIONS, 'com', 'bin'],
  },
  chosenInputs: [
    ['x', 'Next x'],
    ['y', 'Next y'],
    ['result', 'Result'],
  ],
  typedInputs: [
    ['velocity', 'Velocity', 'dx,dy'],
    ['heading', 'Heading', 'dir=LEFT,RIGHT,UP,DOWN'],
  ],
  places: (level, { marks }) => clustersOf(level, marks, MOST_PLACES),
  runTo(level, { x, y, direction = 'right' }) {
    const [dx, dy] = velocityOf(level, direction);
    return { start: { x: x - dx, y: y - dy, moving: direction }, moves: LETTERS[wayOf(direction)] };
  },
};

const PLAYFIELD: VerifyKind<Playfield> = {
  programs: { hint: 'C source', extensions: C_EXTENSIONS },
  chosenInputs: [
    ['x', 'x'],
    ['y', 'y'],
    ['piece', 'Piece'],
    ['rotation', 'Rotation'],
    ['mask', 'Piece mask'],
  ],
  typedInputs: [],
  places: (_, { first }) => first.map((example) => ({ example })),
  runTo: (_, { x, y, piece, rotation }) => ({ start: { x, y, piece, rotation }, moves: '' }),
};

export const VERIFY_KINDS: Record<Kind, VerifyKind> = { maze: MAZE, playfield: PLAYFIELD };
