import { basename } from 'pathe';
import { sameBytes } from '../../../src/base/bytes.ts';
import { adoptedProject } from '../../../src/project/adopted.ts';
import { PROJECT_NAME } from '../../../src/project/is-project.ts';
import { front } from '../../state/documents.ts';
import { confirmAction } from '../../ui/dialogs.tsx';
import { notify } from '../../ui/notices.ts';
import { chooseFileToSave, writeFile } from '../files/api.ts';
import type { AdoptedGame } from './use-adoption.ts';

/** Beside the game, unless a project is there. Undefined if the user cancels. */
async function placeFor(game: string): Promise<string | undefined> {
  const beside = await front.files.resolveNamed(game, PROJECT_NAME, 'write');
  if (!(await front.files.read(beside))) return beside;
  return chooseFileToSave({
    title: `${PROJECT_NAME} is there already. Save the project as`,
    filters: [{ name: 'tileprobe project', extensions: ['json'] }],
    suggested: beside.replace(/\.json$/, '-adopted.json'),
    standalone: true,
  });
}

/** Writes the project and its pictures, and gives its path. It replaces nothing unasked. */
export async function saveAdopted(game: string, { source, adoption }: AdoptedGame) {
  const { files } = front;
  const home = await placeFor(game);
  if (!home) return undefined;
  const { outputs, notes } = await adoptedProject(files, home, source, adoption);
  for (const { path } of outputs) await files.resolveNamed(home, basename(path), 'write');
  const olds = await Promise.all(outputs.map(({ path }) => files.read(path)));
  const names = outputs
    .filter(({ bytes }, at) => olds[at] && !sameBytes(olds[at], bytes))
    .map(({ path }) => basename(path));
  const question = `What ${names.join(' and ')} ${names.length > 1 ? 'hold' : 'holds'} now will be lost.`;
  if (names.length > 0 && !(await confirmAction('Replace?', question, 'Replace'))) return undefined;
  for (const [at, { path, bytes }] of outputs.entries()) {
    await writeFile(path, bytes, { expected: olds[at] ?? null });
  }
  if (notes.length > 0) notify(notes.join('\n'), 'note');
  return home;
}
