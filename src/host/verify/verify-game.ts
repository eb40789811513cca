import { counted } from '../../base/words.ts';
import { ruledMove } from '../../game/adopt/move-tester.ts';
import { tryLevelMoves } from '../../game/adopt/try-level.ts';
import { ESCAPE_NOTE } from '../../game/adopt/try-moves.ts';
import type { Game } from '../../game/game.ts';
import type { Maze } from '../../level/level.ts';
import { Mover } from '../../maze/mover.ts';
import { compareMoves } from '../../verify/maze/compare-moves.ts';
import type { VerifyReport } from '../../verify/report.ts';

/** An adopted game is verified by playing it, since few have a routine that only tests. */
export function verifyGame(level: Maze, game: Game): VerifyReport {
  const { moves, positions, complete, untried, escapes } = tryLevelMoves(game, level);
  const mover = new Mover(level);
  const played = moves.map((move) => ({ ...move, ruled: ruledMove(mover, move) }));
  const where = complete ? 'that its player can reach' : 'before a limit ended the search';
  const remarks = [
    `Each key was tried in the game itself, at the ${counted(positions, 'position')} ${where}.`,
    untried > 0 &&
      `${counted(untried, 'move')} could not be compared: the player was always caught, or the game stopped.`,
    escapes && ESCAPE_NOTE,
  ];
  return compareMoves(
    level,
    played,
    remarks.filter((remark) => remark !== false),
  );
}
