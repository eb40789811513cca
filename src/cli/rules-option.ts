import * as v from 'valibot';
import { inFile, InputError } from '../base/errors.ts';
import { isRecord, validate } from '../base/schema.ts';
import { readJson } from '../formats/json.ts';
import { decodeExactly } from '../formats/text.ts';
import { readIfPresent } from '../host/read-input.ts';
import { applyRules } from '../level/apply-rules.ts';
import type { Preset } from '../level/kinds.ts';
import { type Kind, KINDS, type Level } from '../level/level.ts';
import { MAZE_PRESETS } from '../level/maze-presets.ts';
import { PLAYFIELD_PRESETS } from '../level/playfield-presets.ts';
import { withProposal } from '../level/propose/proposal.ts';
import { TILE_SET_CHOICES, TilesSchema } from '../level/tiles.ts';
import { WallPiecesSchema } from '../level/wall-shapes.ts';

export interface Rules {
  /** The kind of level that these rules are for, if they say. */
  kind?: Kind;
  /** Whether they say which values are walls, or which is an empty cell of a playfield. */
  statesRoles?: boolean;
  statesStart?: boolean;
  apply(level: Level): Level;
}

/** What goes with the rules that are borrowed from a level, since it says what their values are. */
const TileSetKeys = v.partial(
  v.object({
    tileSet: v.picklist(TILE_SET_CHOICES),
    tiles: TilesSchema,
    wallPieces: WallPiecesSchema,
  }),
);

const PRESETS: Record<Kind, Record<string, Preset>> = {
  maze: MAZE_PRESETS,
  playfield: PLAYFIELD_PRESETS,
};

function rulesFor(kind: Kind | undefined, name: string, apply: Rules['apply']): Rules {
  return {
    kind,
    apply(level) {
      if ((kind ?? level.kind) === level.kind) return apply(level);
      throw new InputError(`--rules ${name} is for a ${kind}, but this level is a ${level.kind}`);
    },
  };
}

function rulesInFile(path: string, bytes: Uint8Array): Rules {
  const read = <Result>(use: (json: unknown) => Result) => {
    try {
      return readJson(decodeExactly(bytes), use);
    } catch (error) {
      throw inFile(path, error);
    }
  };
  const whole = read((json) => (isRecord(json) && 'cells' in json ? json : undefined));
  const kind = KINDS.find((each) => each === whole?.kind);
  const stated = read((json) => (whole ? whole.rules : json));
  const states = (key: string) => isRecord(stated) && key in stated;
  const borrowed = whole && read(() => validate(TileSetKeys, whole));
  return {
    ...rulesFor(kind, path, (level) =>
      read(() =>
        applyRules({ ...level, ...borrowed }, stated ?? (whole && {}), whole && ['rules']),
      ),
    ),
    statesRoles: whole !== undefined || ['walls', 'wallColours', 'empty'].some(states),
    statesStart: states('start'),
  };
}

/** What `--rules` names: `auto`, a preset, a JSON file of rules, or a level whose rules are borrowed. */
export function loadRules(name: string): Rules {
  if (name.toLowerCase() === 'auto')
    return { statesRoles: true, apply: (level) => withProposal(level) };
  const kind = KINDS.find((each) => Object.hasOwn(PRESETS[each], name.toLowerCase()));
  if (kind) {
    const preset = PRESETS[kind][name.toLowerCase()];
    return {
      ...rulesFor(kind, name, (level) => applyRules(level, preset.fit(level.rules))),
      statesRoles: 'walls' in preset.rules,
    };
  }
  const bytes = readIfPresent(name);
  if (bytes) return rulesInFile(name, bytes);
  const known = KINDS.map((each) => `${Object.keys(PRESETS[each]).join(', ')} for a ${each}`);
  throw new InputError(
    `--rules ${name} is no file and no preset. There are auto; ${known.join('; ')}`,
  );
}
