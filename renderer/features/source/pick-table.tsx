import { basename } from 'pathe';
import { InputError } from '../../../src/base/errors.ts';
import type { InputFile } from '../../../src/formats/format.ts';
import { activeDoc } from '../../state/documents.ts';
import { openDialog } from '../../ui/dialogs.tsx';
import { chooseFileToOpen, type Imported, readFile, SOURCE_FILES } from '../files/api.ts';
import { type Picked, TablePicker } from './TablePicker.tsx';
import { takePieces } from './pieces.ts';
import { entriesOf, type ListedTable } from './preview.ts';

const PURPOSES = {
  open: { title: 'Open a table from', action: 'Open', what: 'table', offers: () => true },
  link: {
    title: 'Link to a table in',
    action: 'Link',
    what: 'table',
    offers: ({ pieces }: ListedTable) => !pieces,
  },
  pieces: {
    title: 'Take the pieces from',
    action: 'Take',
    what: 'table of pieces',
    offers: ({ pieces }: ListedTable) => pieces,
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
  const picked = await openDialog<Picked>((close) => (
    <TablePicker
      title={`${title} ${basename(file.name)}`}
      {...{ action, entries }}
      keepsRules={purpose === 'link'}
      onPick={close}
    />
  ));
  return picked && 'level' in picked ? { ...picked, root: entries[0].scanned.root } : picked;
}

export async function importTable(file: InputFile): Promise<Imported | undefined> {
  const picked = await pickTable(file, 'open');
  return picked && 'pieces' in picked ? void takePieces(picked) : picked;
}

export async function takePiecesFromSource(): Promise<void> {
  const doc = activeDoc();
  const path = await chooseFileToOpen({
    title: 'Take the pieces from',
    filters: SOURCE_FILES,
    suggested: doc?.open.isBare && doc.level.links[0]?.label ? doc.path : undefined,
    standalone: true,
  });
  const picked = path && (await pickTable(await readFile(path), 'pieces'));
  if (picked && 'pieces' in picked) takePieces(picked);
}
