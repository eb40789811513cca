import type { Screen } from '../../machines/machine.ts';
import { FaultSites, siteKey } from '../../maze/check/fault-sites.ts';
import { cellText } from '../../maze/wording.ts';
import { groupsOf, spread } from '../counting.ts';
import type { Game } from '../game.ts';
import * as describe from './describe.ts';
import type { Transition } from './graph.ts';
import type { Exit, StateSearch } from './search.ts';
import { gapBetween } from './stepper.ts';
import type { Suspect } from './suspects.ts';

/** A closing message has so many pixels, beyond twice what a usual frame draws. */
const LEAST_MESSAGE = 64;
const USUAL_FRAMES = 4;
/** Hangs this many cells apart or less are one. */
const HANG_REACH = 2;

/** The cells that the player is on or about to enter, as the game stops. */
export function cellsAtExit({ context }: StateSearch, { from, action, result }: Exit): number[] {
  const { level, stepper, headings } = context;
  const places = [from, stepper.ahead(from, headings[action])];
  if (gapBetween(from, result) <= stepper.stride) places.push(result);
  return places.flatMap((place) => level.cellsAround(place));
}

/** The level's edge, a rare wall, or a kind of ground that the player never gets across. */
function isMarked(search: StateSearch, exits: Exit[]): boolean {
  const { level } = search.context;
  const { cells } = level.maze.grid;
  const fatal = new Set(exits.flatMap((exit) => cellsAtExit(search, exit)));
  const crossed = search.graph.firsts.flatMap((node) => level.cellsAround(node));
  const harmless = new Set(crossed.filter((cell) => !fatal.has(cell)).map((cell) => cells[cell]));
  return [...fatal].some((cell) =>
    level.isWall(cell)
      ? level.isRare(cell) && !harmless.has(cells[cell])
      : !harmless.has(cells[cell]) || level.neighboursOf(cell).length < 4,
  );
}

/** Clearing the screen draws nothing. */
function pixelsDrawn(before: Screen, after: Screen): number {
  const isAlike = before.pixels.length === after.pixels.length;
  const isNew = (pixel: number, at: number) =>
    pixel !== 0 && !(isAlike && pixel === before.pixels[at]);
  return after.pixels.filter(isNew).length;
}

function showsMessage(search: StateSearch, exit: Exit): boolean {
  const { moves, graph, context } = search;
  const { machine } = context.stepper;
  const drawnBy = ({ from, action }: Transition) => {
    context.state.enter(from.base, from);
    const before = machine.screen();
    moves.hold(context.actions[action]);
    return pixelsDrawn(before, machine.screen());
  };
  const usual = spread(graph.nodes, USUAL_FRAMES).flatMap(({ arrival }) => arrival ?? []);
  return drawnBy(exit) > 2 * Math.max(0, ...usual.map(drawnBy)) + LEAST_MESSAGE;
}

/** Why the game is taken to mean this end, as at a goal or a deadly tile. Undefined for a crash. */
function intentOf(search: StateSearch, exits: Exit[]): string | undefined {
  const { ending } = exits[0].result;
  if (ending?.kind === 'fault') return undefined;
  if (showsMessage(search, exits[0])) return 'it draws a closing screen first';
  return ending && isMarked(search, exits) ? 'the level marks the place' : undefined;
}

/** The moves that stop the game at one instruction, or hang it in one part of the level. */
function stopsIn({ exits, moves, context: { level } }: StateSearch): Exit[][] {
  const stops = exits.filter(
    ({ result: { stop, ending } }) =>
      stop &&
      ending?.kind !== 'unsupported' &&
      (ending?.kind === 'fault' || !moves.deaths.has(stop)),
  );
  const hangs = new FaultSites<Exit>(HANG_REACH);
  for (const exit of stops.filter(({ result }) => !result.ending)) {
    const { column, row } = level.mover.cellOf(exit.from);
    hangs.add(siteKey(column, row), exit);
  }
  const firstHangs = hangs.groups().map(({ first }) => first);
  const ends = stops.filter(({ result }) => result.ending);
  return groupsOf([...ends, ...firstHangs], ({ result }) => result.stop);
}

/** The ends of the game that may be crashes, and a note on each that it seems to mean. */
export function judgeEndings(game: Game, search: StateSearch) {
  const { level, stepper } = search.context;
  const pickups = [...level.maze.grid.cells.keys()].filter((cell) => level.mover.holdsPickup(cell));
  const isWon = () => pickups.length > 0 && pickups.every((cell) => level.hasChanged(cell));
  const suspects: Suspect[] = [];
  const notes: string[] = [];
  for (const exits of stopsIn(search)) {
    const [move] = exits;
    const { ending } = move.result;
    const intent = intentOf(search, exits);
    if (intent) {
      const what = ending ? `${ending.reason} at ${game.describe(ending.at)}` : 'stopped for good';
      const where = cellText(level.mover.cellOf(move.from));
      notes.push(
        `At ${where}, the game ${what}. That is taken for a goal or a death, since ${intent}.`,
      );
      continue;
    }
    const observe: Suspect['observe'] = (play) => {
      const from = stepper.position.read();
      const outcome = play();
      const isSame = ending ? stepper.machine.ending?.at === ending.at : outcome === 'hung';
      if (!isSame || (ending?.kind !== 'fault' && isWon())) return undefined;
      const to = stepper.position.read();
      const place = gapBetween(from, to) <= stepper.stride ? to : from;
      return describe.crash({ game, level }, place, ending?.at ?? stepper.hang.at);
    };
    suspects.push({ kind: 'crash', move, observe });
  }
  return { suspects, notes };
}
