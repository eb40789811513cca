import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { inFile, InputError } from '../../base/errors.ts';
import type { InputFile } from '../../formats/format.ts';
import { formatOf } from '../../formats/formats.ts';
import type { TableSummary } from '../../formats/source/list-tables.ts';
import { flagsFor } from '../../formats/storage/wording.ts';
import { readInput } from '../../host/read-input.ts';
import { countBytes, type Grid, rowOf } from '../../level/grid.ts';
import { addBuildOptions, type BuildFlags, buildOf } from '../build-options.ts';

const EXAMPLES = `
Examples:
  tileprobe tables game.asm
  tileprobe tables levels.h --json
  tileprobe tables title.rle`;

/** `file` is the included file that holds it. */
type Listed = TableSummary & { file?: string };

const PREVIEW = { width: 72, height: 32 };
const MOST_PREVIEWS = 8;
/** For the values of a preview, the commonest first. */
const SIGNS = '.#o+*=x%@&';

function remarkOn({ error, pieces, suggested, forms }: Listed): string {
  if (error && !forms && !suggested?.width) return error;
  if (pieces) return 'piece masks';
  return suggested ? `try ${flagsFor(suggested)}` : '';
}

function previewOf(grid: Grid): string[] {
  const counts = countBytes(grid);
  const ranked = [...new Set(grid.cells)].sort((one, other) => counts[other] - counts[one]);
  const isText = ranked.every((value) => value >= 0x20 && value < 0x7f) && counts[0x20] > 0;
  const signOf = (value: number) =>
    isText ? String.fromCharCode(value) : (SIGNS[ranked.indexOf(value)] ?? '?');
  return Array.from({ length: Math.min(grid.height, PREVIEW.height) }, (_, row) =>
    `    ${Array.from(rowOf(grid, row).subarray(0, PREVIEW.width), signOf).join('')}`.trimEnd(),
  );
}

function printTables(tables: Listed[]): void {
  const rows = tables.map((table) => [
    table.label,
    table.file ? `${table.file}:${table.line}` : `line ${table.line}`,
    table.error && !table.forms && !table.suggested?.width ? '?' : `${table.width}x${table.height}`,
    remarkOn(table),
  ]);
  const widths = [0, 1, 2].map((column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const previewed = new Set(tables.filter(({ forms }) => forms).slice(0, MOST_PREVIEWS));
  const lines = tables.flatMap((table, index) => [
    rows[index]
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
    ...(previewed.has(table) ? previewOf(table.forms![0].grid) : []),
  ]);
  console.log(lines.join('\n'));
}

/** A raw file is one table, if some form or some width fits it. */
async function rawTable({ bytes }: InputFile): Promise<Listed[]> {
  const { suggestForBytes } = await import('../../formats/storage/suggest.ts');
  const { mapBytes } = await import('../../formats/storage/bytes.ts');
  const { forms, bare } = suggestForBytes(bytes);
  const asBare = bare ? [{ options: bare, grid: mapBytes(bytes, bare).grid(), score: 0 }] : [];
  const all = [...forms, ...asBare];
  if (all.length === 0) return [];
  const [{ options, grid }] = all;
  return [
    {
      label: 'bytes',
      line: 1,
      width: grid.width,
      height: grid.height,
      suggested: options,
      forms: all,
    },
  ];
}

/** A set of levels is often a text file with an extension of its own, or none. */
async function drawnIn(file: InputFile): Promise<Listed[]> {
  const { listPictures } = await import('../../formats/text-picture/codec.ts');
  const pictures = file.bytes.some((byte) => byte > 0x20) ? listPictures(file) : [];
  const suggested = { format: 'picture' };
  return pictures.filter(({ isDrawn }) => isDrawn).map((picture) => ({ ...picture, suggested }));
}

async function tablesOf(path: string, options: BuildFlags): Promise<Listed[]> {
  const file = { ...(await readInput(path)), build: buildOf(options) };
  const format = formatOf(path);
  const isBinary = () =>
    file.bytes.subarray(0, 256).some((byte) => byte < 9) && file.bytes[0] < 0xfe;
  if (format ? format.id === 'bin' : isBinary()) return rawTable(file);
  if (format?.id === 'picture') {
    const { listPictures } = await import('../../formats/text-picture/codec.ts');
    return listPictures(file);
  }
  if (format && format.id !== 'source') {
    throw new InputError(`this is not source, and has no labels (${format.name})`, { file: path });
  }
  const { summarize } = await import('../../formats/source/list-tables.ts');
  const scanned = await (await import('../../formats/source/scan.ts')).scanFile(file);
  const tables = summarize(scanned).concat(
    scanned.parts.flatMap((part) =>
      summarize(part.scanned).map((table) => ({ ...table, file: join(dirname(path), part.path) })),
    ),
  );
  return format || tables.length > 0 ? tables : drawnIn(file);
}

export function register(program: Command): void {
  const command = program
    .command('tables')
    .summary('list the tables in a source file')
    .description(
      'Lists the tables in a source file and in those that it includes, with the label, line and ' +
        'size of each. Where one seems to be packed, it shows the options that read it and a preview.',
    )
    .argument('<file>', 'assembly, C, C++, JavaScript, Python, text pictures or raw bytes')
    .option('--json', 'print [{label, line, width, height}]')
    .addHelpText('after', EXAMPLES)
    .action(async (path: string, options: BuildFlags & { json?: boolean }) => {
      const tables = await tablesOf(path, options).catch((error) => {
        throw inFile(path, error);
      });
      if (options.json)
        console.log(
          JSON.stringify(
            tables.map((table) => ({ ...table, forms: undefined, isDrawn: undefined })),
          ),
        );
      else if (tables.length > 0) printTables(tables);
      else console.error(`${path}: there is no table in this file`);
    });
  addBuildOptions(command);
}
