import { InputError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import type { OpenArt } from '../formats/art/art-file.ts';
import type { InputFile } from '../formats/format.ts';
import { pathBeside } from '../host/paths.ts';
import { folderLister, namedFileReader, readInput } from '../host/read-input.ts';
import { valueCount } from '../level/grid.ts';
import { commonRules } from '../level/kinds.ts';
import type { Kind, Level } from '../level/level.ts';
import { withStartInCorridor } from '../level/propose/find-start.ts';
import { type Proposal, proposalOf, propose } from '../level/propose/proposal.ts';
import type { Role } from '../level/tile-set.ts';
import { valueSetOf } from '../level/value-set.ts';
import { type ArtOptions, artOptions } from './art-options.ts';
import type { Rules } from './rules-option.ts';

export interface SettleOptions extends ArtOptions {
  /** Paths outside its folder that a level may name. */
  allow?: string[];
  /** Whether to load pictures. Left out, they are loaded only for probes that read pixels. */
  art?: boolean;
  /** The caller uses nothing but the cells, so no note on the rules is due. */
  ignoresRules?: boolean;
  root?: string;
}

/** So many values and ranges are named in a note. */
const MOST_NAMED = 6;

function spell(level: Level, { roles }: Proposal, role: Role): string {
  const flags = new Uint8Array(valueCount(level.grid));
  for (const [value, its] of roles) flags[value] = Number(its === role);
  const members = valueSetOf(flags);
  const more = members.length > MOST_NAMED ? ' and more' : '';
  return members.slice(0, MOST_NAMED).join(', ') + more || 'nothing';
}

/** For each kind, what the level takes its values for, and what the table suggests. */
const ROLE_NOTES: Record<Kind, (level: Level, proposed: Proposal) => string> = {
  maze(level, proposed) {
    const roles = `${spell(level, proposed, 'wall')} for walls and ${spell(level, proposed, 'pickup')} for pickups`;
    return `the walls are taken to be ${commonRules(level).walls.join(', ')}, but the table suggests ${roles}; --rules auto takes those`;
  },
  playfield: (level, proposed) =>
    `an empty cell is taken to be ${hex(proposalOf(level).empty)}, but the table suggests ${hex(proposed.empty)}; --rules auto takes that`,
};

function notesOnRoles(level: Level): string[] {
  const proposed = propose(level.grid, level.kind);
  const agrees = [...proposalOf(level).roles].every(
    ([value, role]) => proposed.roles.get(value) === role,
  );
  return agrees ? [] : [ROLE_NOTES[level.kind](level, proposed)];
}

/** By IN, since the levels of a project share their art. */
const openers = new WeakMap<InputFile, OpenArt>();

async function withLoadedArt(
  level: Level,
  file: InputFile,
  options: SettleOptions,
  named: string[],
) {
  const { readsPixels } = commonRules(level);
  const wallsOnly = !(options.art ?? readsPixels) && named.length === 0;
  if (wallsOnly ? !level.art.wallTable : Object.keys(level.art).length === 0)
    return { level, notes: [] };
  const { loadArtFrom } = await import('../formats/art/load-art.ts');
  const { openerOf, remembering } = await import('../formats/art/art-file.ts');
  const guarded = openerOf(namedFileReader(file.name, options.allow));
  async function open(path: string): Promise<InputFile | undefined> {
    const name = pathBeside(file.name, path);
    // What the command line names is trusted as IN is. What a level names may come from anyone.
    const opened = await (named.includes(name) ? readInput(name) : guarded(path));
    return opened && { ...opened, name, build: file.build, listBeside: folderLister(name) };
  }
  if (!openers.has(file)) openers.set(file, remembering(open));
  const loaded = await loadArtFrom(level, openers.get(file)!, { wallsOnly });
  const { tiles, metatiles } = level.art;
  const lacksTiles = !wallsOnly && (tiles ?? metatiles) && !loaded.level.loadedArt?.tiles;
  if (readsPixels && lacksTiles) {
    const reason = `its probes read pixels, but its tiles could not be loaded: ${loaded.faults[0]}`;
    throw new InputError(reason, { file: file.name });
  }
  // A level outlives its art, but what is asked for by name has to be there.
  if (named.length > 0 && loaded.faults.length > 0) throw new InputError(loaded.faults[0]);
  return loaded;
}

/**
 * Gives a level that was read from `file` the art and rules of the options. A bare table has no
 * rules of its own, so unless `rules` place the start, it is put in a corridor.
 */
export async function settleLevel(
  read: Level,
  file: InputFile,
  options: SettleOptions,
  { rules, isTable }: { rules?: Rules; isTable: boolean },
): Promise<{ level: Level; notes: string[] }> {
  const namesArt = artOptions().some((option) => option.attributeName() in options);
  const { level: dressed, named } = namesArt
    ? (await import('./named-art.ts')).withNamedArt(read, file.name, options)
    : { level: read, named: [] };
  const { level, notes } = await withLoadedArt(
    rules?.apply(dressed) ?? dressed,
    file,
    options,
    named,
  );
  if (!isTable || options.ignoresRules) return { level, notes };
  const hasRoles = rules?.statesRoles || level.art.wallTable;
  return {
    level: rules?.statesStart ? level : withStartInCorridor(level),
    notes: hasRoles ? notes : [...notes, ...notesOnRoles(level)],
  };
}
