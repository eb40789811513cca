import type { MazeRules, Offset } from '../../../src/level/maze-rules.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { showingErrors } from '../../ui/notices.ts';
import type { Maze } from '../../../src/level/level.ts';
import { carriedCases, carriedObjects } from '../../../src/level/carry/carry.ts';
import { applyRules } from '../../../src/level/apply-rules.ts';

export function useMaze(): Maze | undefined {
  return useActive(({ level }) => (level.kind === 'maze' ? level : undefined));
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
  const doc = activeDoc();
  if (doc?.level.kind !== 'maze') return;
  const { level } = doc;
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
