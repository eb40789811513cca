import { basename } from 'pathe';
import { withoutFlags } from '../../../src/base/errors.ts';
import { counted } from '../../../src/base/words.ts';
import type { Asker, Conflict } from '../../../src/project/asker.ts';
import { ask, confirmAction } from '../../ui/dialogs.tsx';

function describe({ level, place, cells, settings, isFinal }: Conflict): string {
  const clashing = [...(cells && cells !== 'all' ? [counted(cells, 'cell')] : []), ...settings];
  const cause =
    cells === 'all'
      ? `${level} and ${place} hold different cells, which cannot be merged.`
      : `${clashing.join(', ')} changed both in the file and in your unsaved ${level}. All other edits are merged, whichever you choose.`;
  const undo = isFinal ? '' : ' After taking theirs, Undo brings yours back.';
  return `${cause}${undo} If you keep yours, the next save writes them.`;
}

/** A save's questions, as dialogs. */
export const asker: Asker = {
  async conflict(conflict) {
    const answer = await ask(`${conflict.place} was changed outside`, describe(conflict), [
      'Take theirs',
      'Keep mine',
    ]);
    return answer && (answer === 'Keep mine' ? 'mine' : 'theirs');
  },
  review: async (file, result) => (await import('./DiffDialog.tsx')).reviewChange(file, result),
  async sharedRows({ reason }) {
    const cause = `In your source, ${withoutFlags(reason)}.`;
    const answer = await ask('A painted row is shared', cause, [
      'Give it a row of its own',
      'Change them all',
    ]);
    return answer && (answer === 'Change them all' ? 'all' : 'own');
  },
  overwrite: (path, reason) =>
    confirmAction(`Write ${basename(path)}?`, `${path}: ${reason}.`, 'Write it'),
};
