import type { InputFile } from '../format.ts';
import { findTable } from '../source/find-table.ts';
import { scanFile, type ScannedFile } from '../source/scan.ts';
import { elementsOf } from '../source/table.ts';

/** The levels of a project all ask for the same tables. */
const scans = new WeakMap<InputFile, Promise<ScannedFile>>();

export async function numbersIn(file: InputFile, label: string | undefined) {
  if (!scans.has(file)) scans.set(file, scanFile(file));
  const scanned = await scans.get(file)!;
  const {
    error: fault,
    values,
    count,
    lines,
  } = elementsOf(findTable(scanned, label), scanned.source);
  if (fault) throw fault;
  const lengths = new Set(
    lines.map(({ first }, index) => (lines[index + 1]?.first ?? count) - first),
  );
  const isEven = lines.length > 1 && lengths.size === 1;
  return { values: values.subarray(0, count), lineLength: isEven ? [...lengths][0] : undefined };
}
