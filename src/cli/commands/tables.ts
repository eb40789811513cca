import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { formatOf, readLevel } from '../../formats/formats.ts';
import type { TableSummary } from '../../formats/source/list-tables.ts';
import { readInput } from '../../host/read-input.ts';
import { InputError } from '../../level/errors.ts';

const EXAMPLES = `
Examples:
  tileprobe tables game.asm
  tileprobe tables levels.h --json`;

function remarkOn({ error, pieces, suggested }: TableSummary): string {
  if (error) return error;
  if (pieces) return 'piece masks';
  const flags = Object.entries(suggested ?? {}).map(([name, value]) => `--${name} ${value}`);
  return flags.length > 0 ? `try ${flags.join(' ')}` : '';
}

function printTables(tables: TableSummary[]): void {
  const rows = tables.map((table) => [
    table.label,
    `line ${table.line}`,
    table.error ? '?' : `${table.width}x${table.height}`,
    remarkOn(table),
  ]);
  const widths = [0, 1, 2].map((column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  console.log(
    rows
      .map((row) =>
        row
          .map((text, column) => text.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
      )
      .join('\n'),
  );
}

async function tablesOf(path: string): Promise<TableSummary[]> {
  const file = await readInput(path);
  const format = formatOf(path);
  if (format?.id === 'picture') {
    const { width, height } = (await readLevel(file)).level.grid;
    return [{ label: 'picture', line: 1, width, height }];
  }
  if (format && format.id !== 'source') {
    throw new InputError(`this is not source, and has no labels (${format.name})`, { file: path });
  }
  const { listTables } = await import('../../formats/source/list-tables.ts');
  // Many functions each run briefly, and V8 optimises them sooner if it inlines less. This comes
  // after the import, because bytecode is taken only under the flags that it was saved with.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  return listTables(file);
}

export function register(program: Command): void {
  program
    .command('tables')
    .summary('list the tables in a source file')
    .description('Lists the tables in a source file, with the label, line and size of each.')
    .argument('<file>', 'assembly, C, C++, JavaScript or Python')
    .option('--json', 'print [{label, line, width, height}]')
    .addHelpText('after', EXAMPLES)
    .action(async (path: string, { json }: { json?: boolean }) => {
      const tables = await tablesOf(path);
      if (json) console.log(JSON.stringify(tables));
      else if (tables.length > 0) printTables(tables);
      else console.error(`${path}: there is no table in this file`);
    });
}
