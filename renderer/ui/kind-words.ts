import { type Kind, KINDS } from '../../src/level/level.ts';

interface KindWords {
  name: string;
  description: string;
  /** What a picture shows of a collision test. */
  test: string;
  /** What an export can add as constants. */
  constants: string;
}

/** How the window's dialogs speak of each kind of level. */
export const KIND_WORDS: Record<Kind, KindWords> = {
  maze: {
    name: 'Maze',
    description: 'A sprite moves pixel by pixel among walls, as in Pac-Man.',
    test: 'Sprite and probes',
    constants: 'Size, start and pellet count',
  },
  playfield: {
    name: 'Playfield',
    description: 'Pieces fall cell by cell into a well, as in Tetris.',
    test: 'Piece and masks',
    constants: 'Size and spawn',
  },
};

export const KIND_OPTIONS = KINDS.map((kind) => [kind, KIND_WORDS[kind].name] as const);
