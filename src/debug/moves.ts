import type { Simulation } from './engine.ts';

/** Moves as someone has typed them, in any letter case and with spaces to group them. */
export function tidyMoves(typed: string): string {
  return typed.replace(/\s/g, '').toUpperCase();
}

/** Why `moves` cannot be played, if they cannot. */
export function faultInMoves(moves: string, simulation: Simulation): string | undefined {
  for (const move of new Set(moves)) {
    if (move in simulation.moves) continue;
    return `"${move}" is not a move; the moves are ${Object.keys(simulation.moves).join(' ')}`;
  }
  return undefined;
}

/** "RRRRRDL" as "R×5 D L", cut short after `most` runs. */
export function summariseMoves(moves: string, most = 12): string {
  const runs: string[] = [];
  for (let from = 0, to = 0; from < moves.length; from = to) {
    if (runs.length === most) return `${runs.join(' ')} …`;
    while (moves[to] === moves[from]) to++;
    runs.push(to - from > 1 ? `${moves[from]}×${to - from}` : moves[from]);
  }
  return runs.join(' ');
}
