import type { Preset } from './kinds.ts';
import {
  createPiece,
  DEFAULT_PLAYFIELD_RULES,
  type KickTable,
  type PlayfieldRules,
} from './playfield-rules.ts';

// Published SRS tables count y upwards. Rows count downwards, so each y here has the other sign.

// prettier-ignore
const THREE_WIDE_KICKS: KickTable = {
  '0>1': [[-1, 0], [-1, -1], [0, 2], [-1, 2]],
  '1>2': [[1, 0], [1, 1], [0, -2], [1, -2]],
  '2>3': [[1, 0], [1, -1], [0, 2], [1, 2]],
  '3>0': [[-1, 0], [-1, 1], [0, -2], [-1, -2]],
  '1>0': [[1, 0], [1, 1], [0, -2], [1, -2]],
  '2>1': [[-1, 0], [-1, -1], [0, 2], [-1, 2]],
  '3>2': [[-1, 0], [-1, 1], [0, -2], [-1, -2]],
  '0>3': [[1, 0], [1, -1], [0, 2], [1, 2]],
};

// prettier-ignore
const I_KICKS: KickTable = {
  '0>1': [[-2, 0], [1, 0], [-2, 1], [1, -2]],
  '1>2': [[-1, 0], [2, 0], [-1, -2], [2, 1]],
  '2>3': [[2, 0], [-1, 0], [2, -1], [-1, 2]],
  '3>0': [[1, 0], [-2, 0], [1, 2], [-2, -1]],
  '1>0': [[2, 0], [-1, 0], [2, -1], [-1, 2]],
  '2>1': [[1, 0], [-2, 0], [1, 2], [-2, -1]],
  '3>2': [[-2, 0], [1, 0], [-2, 1], [1, -2]],
  '0>3': [[-1, 0], [2, 0], [-1, -2], [2, 1]],
};

/** A preset says how pieces move, and leaves what the field holds to the level. */
export type PresetRules = Omit<PlayfieldRules, 'empty' | 'ceiling'>;

const { empty: _empty, ceiling: _ceiling, ...CLASSIC } = DEFAULT_PLAYFIELD_RULES;

const SRS: PresetRules = {
  ...CLASSIC,
  pieces: [
    { ...createPiece('T', [0x4e00, 0x4640, 0x0e40, 0x4c40], 1), kicks: 'JLSTZ' },
    { ...createPiece('J', [0x8e00, 0x6440, 0x0e20, 0x44c0], 2), kicks: 'JLSTZ' },
    { ...createPiece('Z', [0xc600, 0x2640, 0x0c60, 0x4c80], 3), kicks: 'JLSTZ' },
    createPiece('O', [0x6600], 4),
    { ...createPiece('S', [0x6c00, 0x4620, 0x06c0, 0x8c40], 5), kicks: 'JLSTZ' },
    { ...createPiece('L', [0x2e00, 0x4460, 0x0e80, 0xc440], 6), kicks: 'JLSTZ' },
    { ...createPiece('I', [0x0f00, 0x2222, 0x00f0, 0x4444], 7), kicks: 'I' },
  ],
  kicks: { JLSTZ: THREE_WIDE_KICKS, I: I_KICKS },
  spawn: [5, 1],
};

function preset(description: string, rules: PresetRules) {
  return { description, rules, fit: () => rules } satisfies Preset<PlayfieldRules>;
}

export const PLAYFIELD_PRESETS: Record<string, ReturnType<typeof preset>> = {
  classic: preset('The classic console pieces. A turn that collides is undone.', CLASSIC),
  srs: preset('The Super Rotation System. A turn that collides tries up to four kicks.', SRS),
};
