import { applyRules } from '../../../src/level/apply-rules.ts';
import { carriedCases, carriedObjects } from '../../../src/level/carry/carry.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import type { Maze } from '../../../src/level/level.ts';
import type { MazeRules, Offset } from '../../../src/level/maze-rules.ts';
import { activeDoc, type Doc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { showingErrors } from '../../ui/notices.ts';

/** For what is registered with `kind: 'maze'`, and so never meets a playfield. */
export function mazeOf({ level }: Doc): Maze {
  return requireKind(level, 'maze');
}

/** The rule that lists what stops a probe, and its caption. */
export function wallsRule({ reads }: MazeRules) {
  return reads === 'pixels'
    ? (['wallColours', 'Wall colours'] as const)
    : (['walls', 'Walls'] as const);
}

/**
 * One undoable change to the active maze's rules. It is held to the level file's schema, so that
 * what is saved will open again.
 */
export function changeRules(
  label: string,
  changes: Partial<MazeRules>,
  { gesture, cases }: { gesture?: unknown; cases?: Maze['cases'] } = {},
): void {
  const doc = activeDoc()!;
  const level = mazeOf(doc);
  const change = () => {
    const after = applyRules(level, changes);
    const properties = {
      rules: after.rules,
      cases: cases ?? carriedCases(level, after),
      ...carriedObjects(level, after),
    };
    changeLevel(doc, label, properties, gesture);
  };
  void showingErrors(change, { topic: 'rules' });
}

export function moveStart(rules: MazeRules, start: Offset, name = rules.player): void {
  const actors = rules.actors.map((actor) => (actor.name === name ? { ...actor, start } : actor));
  changeRules('Move the start', name === rules.player ? { start } : { actors });
}
