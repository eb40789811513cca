import { basename } from 'pathe';
import { withoutChecksum } from '../../../src/formats/checksum.ts';
import type { WriteOptions } from '../../../src/formats/format.ts';
import { formatOf, writeLevel } from '../../../src/formats/formats.ts';
import { decodeText } from '../../../src/formats/text.ts';
import type { RememberedExport } from '../../../src/level/exports.ts';
import type { Level } from '../../../src/level/level.ts';
import { exportAgain } from '../../../src/project/export.ts';
import type { Doc } from '../../state/documents.ts';
import { writeClipboard } from '../../ui/clipboard.ts';
import { notify, showingErrors } from '../../ui/notices.ts';

export async function repeat({ open }: Doc, remembered: RememberedExport): Promise<void> {
  notify(`Exported ${basename(await exportAgain(open, remembered))}`);
}

export async function repeatAll(doc: Doc): Promise<void> {
  for (const each of doc.level.exports)
    await showingErrors(() => repeat(doc, each), { topic: `exporting ${each.path} in ${doc.id}` });
}

export async function copyExport(level: Level, options: WriteOptions): Promise<void> {
  const { bytes, notes } = await writeLevel(level, options);
  const text = decodeText(bytes);
  const format = options.format ?? formatOf(options.name)?.id;
  await writeClipboard(
    format === 'source' ? withoutChecksum(text) : format === 'fumen' ? text.trim() : text,
  );
  notify(['Copied to the clipboard', ...notes].join('\n'), notes.length > 0 ? 'note' : 'done');
}
