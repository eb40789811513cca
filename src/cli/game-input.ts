import type { Command } from 'commander';
import { extname } from 'pathe';
import { inFile, InputError } from '../base/errors.ts';
import type { Finding } from '../debug/finding.ts';
import { Game } from '../game/game.ts';
import { runGameCase } from '../game/play.ts';
import { type GameLevel, gameLevelOf } from '../game/tables.ts';
import { buildRoot, type GameRequest, rootOf } from '../host/game-source.ts';
import { pathBeside } from '../host/paths.ts';
import type { GameSettings } from '../level/game.ts';
import { addBuildOptions, buildOf } from './build-options.ts';
import { printNotes } from './front.ts';
import { addPlayOptions, type GameOptions } from './game-options.ts';
import type { LoadedInput } from './level-input.ts';

export interface LoadedGame {
  game: Game;
  /** The level to play, where GAME is a level or a project. */
  level?: GameLevel;
}

/** The options of every command that takes GAME. */
export function addGameOptions(command: Command): Command {
  return addBuildOptions(addPlayOptions(command));
}

async function requestFor({ level, file, open }: LoadedInput): Promise<GameRequest> {
  const build = (await open?.project.buildOf(level.links[0])) ?? file.build ?? {};
  const { root, ...flags } = build;
  // Reading a file first holds the level to its own folder, and to what --allow adds.
  const named = async (path: string) => (await file.readBeside(path), pathBeside(file.name, path));
  if (level.game?.path) return { ...flags, root: await named(level.game.path) };
  if (root) return { ...flags, root };
  if (level.links.length > 0) return { ...flags, part: await named(level.links[0].path) };
  const reason =
    'it is linked to no source and has no "game": {"path": …}, so its game is not known';
  throw new InputError(reason, { file: file.name });
}

async function start(request: GameRequest, settings: GameSettings = {}, options: GameOptions) {
  const command = options.build === true ? settings.command : options.build;
  if (options.build && !command)
    throw new InputError('--build needs a command, since the level has none');
  const root = await rootOf({ ...request, command: command ?? settings.command });
  if (settings.command && !command) {
    printNotes(root, [`"${settings.command}" was not run to build it; --build runs it`]);
  }
  const built = await buildRoot(root, { ...request, command });
  const { loop = settings.loop, startKeys = settings.startKeys } = options;
  try {
    return new Game(built, { ...settings, loop, startKeys });
  } catch (error) {
    throw inFile(built.path, error);
  }
}

/** Builds the game that a level belongs to, or `root` in its place. */
export async function gameOfLevel(
  input: LoadedInput,
  options: GameOptions,
  root?: string,
): Promise<LoadedGame> {
  const request = root ? { ...input.file.build, root } : await requestFor(input);
  const game = await start(request, input.level.game, options);
  return { game, level: gameLevelOf(input.level) };
}

/** GAME is a source or a binary, or else a project or a level, which says how to play it. */
export async function loadGame(path: string, options: GameOptions): Promise<LoadedGame> {
  if (extname(path).toLowerCase() !== '.json') {
    const { root = path, ...flags } = buildOf(options);
    return { game: await start({ ...flags, root }, {}, options) };
  }
  const [first] = await (await import('./level-input.ts')).inputsOf(path, options);
  if (!first) throw new InputError('it has no level', { file: path });
  return gameOfLevel(await first.load(), options);
}

/** Replays a level's cases in its real game, and gives a finding for each that fails. */
export async function checkGameCases(input: LoadedInput, options: GameOptions): Promise<Finding[]> {
  const { game, level } = await gameOfLevel(input, options);
  return (input.level.game?.cases ?? []).flatMap((saved) => {
    const failure = runGameCase(game, saved, level);
    if (!failure) return [];
    const message = `The game's case ${JSON.stringify(saved.name)} fails: ${failure}.`;
    const fix = 'Put the game or the level right or, if this should happen, record the case again.';
    const { keys } = saved;
    return [{ kind: 'failed-case', severity: 'error', column: 0, row: 0, message, fix, keys }];
  });
}
