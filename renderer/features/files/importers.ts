import { inFile } from '../../../src/base/errors.ts';
import type { InputFile } from '../../../src/formats/format.ts';
import { extensionOf, formatOf, identify, readLevel } from '../../../src/formats/formats.ts';
import { withProposal } from '../../../src/level/propose/proposal.ts';
import type { Opened } from '../../../src/project/open.ts';

export type Imported = Opened;

/** Undefined if the user cancels. */
type Importer = (file: InputFile) => Promise<Imported | undefined>;

const importers = new Map<string, Importer>();

/** Opens these formats, or `png` pictures, through a dialog in place of a plain read. */
export function registerImporter(formatIds: string[], open: Importer): void {
  for (const id of formatIds) importers.set(id, open);
}

async function readPlainly(file: InputFile): Promise<Imported> {
  const read = await readLevel(file);
  return read.format.id === 'level' ? read : { ...read, level: withProposal(read.level) };
}

/** A file of no known kind is offered as raw bytes. */
export async function importFile(file: InputFile): Promise<Imported | undefined> {
  const { name } = file;
  const id = extensionOf(name) === 'png' ? 'png' : formatOf(name) ? identify(file).id : 'bin';
  try {
    return await (importers.get(id) ?? readPlainly)(file);
  } catch (error) {
    throw inFile(name, error);
  }
}
