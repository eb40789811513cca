import { InputError } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import type { SharedRows } from '../formats/storage/shared-rows.ts';
import { localFiles } from '../host/local-files.ts';
import { isInside, realPath } from '../host/paths.ts';
import type { Asker, Conflict } from '../project/asker.ts';
import type { FrontEnd } from '../project/project.ts';
import type { SaveResult } from '../project/save.ts';
import { ExitStatus } from './exit-status.ts';

/** The options that answer a save's questions beforehand. */
export interface SaveAnswers {
  allow?: string[];
  sharedRows?: SharedRows;
  /** False refuses a change of a table's size. */
  resize?: boolean;
}

export function printNotes(path: string, notes: string[]): void {
  for (const note of notes) process.stderr.write(`${path}: note: ${note}\n`);
}

function conflictError(home: string, { level, place, cells }: Conflict): InputError {
  const where =
    cells === 'all' ? 'different cells' : `different edits of ${counted(cells, 'cell')}`;
  const pick = home.endsWith(level) ? '' : ` --level "${level}"`;
  return new InputError(
    `${pick ? level : 'this level'} and ${place} hold ${where}, and it is not known which are newer. ` +
      `Open the level in the editor, or run: tileprobe link "${home}"${pick} --take source (or --take level)`,
    { file: home },
  );
}

function askerFor(home: string, { allow = [], sharedRows, resize }: SaveAnswers): Asker {
  return {
    conflict: (conflict) => Promise.reject(conflictError(home, conflict)),
    sharedRows: async (question) => sharedRows ?? Promise.reject(question),
    async review({ name }, { resized, notes }) {
      if (!resized || resize !== false) return true;
      const reason = `the table is of another size than the level. With --resize: ${notes.join('; ')}`;
      throw new InputError(reason, { file: name });
    },
    async overwrite(path, reason) {
      if (allow.some((place) => isInside(realPath(place), realPath(path)))) return true;
      throw new InputError(`${reason}. To agree, add --allow "${path}"`, { file: path });
    },
  };
}

/** The command line's side of the level or project at `home`. It cannot ask, so it refuses. */
export function frontFor(home: string, answers: SaveAnswers): FrontEnd {
  const refused = new Set<string>();
  const onRefused = ({ reason }: InputError) => {
    if (!refused.has(reason)) printNotes(home, [reason]);
    refused.add(reason);
  };
  return {
    files: localFiles({ allowed: answers.allow ?? [], onRefused }),
    ask: askerFor(home, answers),
    tell: ({ project, name }, note) => printNotes(project.file ? `${home}: ${name}` : home, [note]),
  };
}

export function printSave({ written, failures }: SaveResult): void {
  for (const { path, notes } of written) printNotes(path, ['written', ...notes]);
  for (const { message } of failures) console.error(`tileprobe: ${message}`);
  if (failures.length > 0) process.exitCode = ExitStatus.badInput;
}
