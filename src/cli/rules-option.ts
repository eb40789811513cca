import { readJson } from '../formats/json.ts';
import { decodeExactly } from '../formats/text.ts';
import { readIfPresent } from '../host/read-input.ts';
import { applyRules } from '../level/apply-rules.ts';
import { inFile, InputError } from '../level/errors.ts';
import { type Kind, KINDS, type Level } from '../level/level.ts';
import { MAZE_PRESETS } from '../level/maze-presets.ts';
import { PLAYFIELD_PRESETS } from '../level/playfield-presets.ts';
import { isRecord } from '../level/validate.ts';

interface Rules {
  /** The kind of level that these rules are for, if they say. */
  kind?: Kind;
  apply(level: Level): Level;
}

function presetRules(level: Level, name: string): object {
  return level.kind === 'maze'
    ? MAZE_PRESETS[name].fit(level.rules)
    : PLAYFIELD_PRESETS[name].rules;
}

const PRESETS = {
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
  return rulesFor(kind, path, (level) =>
    read((json) =>
      whole ? applyRules(level, whole.rules ?? {}, ['rules']) : applyRules(level, json),
    ),
  );
}

/** What `--rules` names: a preset, a JSON file of rules, or a level whose rules are borrowed. */
export function loadRules(name: string): Rules {
  const kind = KINDS.find((each) => Object.hasOwn(PRESETS[each], name.toLowerCase()));
  if (kind) {
    return rulesFor(kind, name, (level) =>
      applyRules(level, presetRules(level, name.toLowerCase())),
    );
  }
  const bytes = readIfPresent(name);
  if (bytes) return rulesInFile(name, bytes);
  const known = KINDS.map((each) => `${Object.keys(PRESETS[each]).join(', ')} for a ${each}`);
  throw new InputError(`--rules ${name} is no file and no preset. There are ${known.join('; ')}`);
}
