import { basename } from 'pathe';
import type { InputFile } from '../../../src/formats/format.ts';
import { InputError } from '../../../src/level/errors.ts';
import { createGrid } from '../../../src/level/grid.ts';
import { createPlayfield, DEFAULT_SIZE } from '../../../src/level/level.ts';
import { counted } from '../../../src/level/numbers.ts';
import type { Piece } from '../../../src/level/playfield-rules.ts';
import { activeDoc, addDocument } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { openDialog } from '../../ui/dialogs.tsx';
import { notify } from '../../ui/notices.ts';
import { chooseFileToOpen, type Imported, openPath, originOf, readFile } from '../files/api.ts';
import { type Entry, entriesOf } from './preview.ts';
import { SOURCE_FILES } from './source-files.ts';
import { type Picked, TablePicker } from './TablePicker.tsx';

const PURPOSES = {
  open: { title: 'Open a table from', action: 'Open', what: 'table', offers: () => true },
  link: {
    title: 'Link to a table in',
    action: 'Link',
    what: 'table',
    offers: ({ pieces }: Entry) => !pieces,
  },
  pieces: {
    title: 'Take the pieces from',
    action: 'Take',
    what: 'table of 16-bit piece masks',
    offers: ({ pieces }: Entry) => pieces,
  },
};

export async function pickTable(
  file: InputFile,
  purpose: keyof typeof PURPOSES,
): Promise<Picked | undefined> {
  const { title, action, what, offers } = PURPOSES[purpose];
  const entries = (await entriesOf(file)).filter(offers);
  if (entries.length === 0)
    throw new InputError(`there is no ${what} in this file`, { file: file.name });
  return openDialog<Picked>((close) => (
    <TablePicker
      title={`${title} ${basename(file.name)}`}
      {...{ action, entries }}
      onPick={close}
    />
  ));
}

function takePieces({ pieces, label }: { pieces: Piece[]; label: string }): void {
  const doc = activeDoc();
  if (doc?.level.kind === 'playfield')
    changeLevel(doc, 'Take pieces', { rules: { ...doc.level.rules, pieces } });
  else
    addDocument(label, createPlayfield(createGrid(...DEFAULT_SIZE.playfield), { pieces }), {
      dirty: true,
    });
  notify(`Took ${counted(pieces.length, 'piece')} from ${label}.`);
}

/** A table that was picked among those of an included file, which is then the file to open. */
let handedOn: (Imported & { path: string }) | undefined;

export async function importTable(file: InputFile): Promise<Imported | undefined> {
  const picked = handedOn?.path === file.name ? handedOn : await pickTable(file, 'open');
  handedOn = undefined;
  if (!picked || 'pieces' in picked) return picked && void takePieces(picked);
  if (picked.path === file.name) return picked;
  handedOn = picked;
  await openPath(picked.path).finally(() => (handedOn = undefined));
  return undefined;
}

export async function takePiecesFromSource(): Promise<void> {
  const origin = originOf(activeDoc()?.id);
  const path = await chooseFileToOpen({
    title: 'Take the pieces from',
    filters: SOURCE_FILES,
    suggested: origin?.formatId === 'source' ? origin.path : undefined,
    standalone: true,
  });
  const picked = path && (await pickTable(await readFile(path), 'pieces'));
  if (picked && 'pieces' in picked) takePieces(picked);
}
