import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { PROJECT_NAME } from '../../project/is-project.ts';
import { addBuildOptions } from '../build-options.ts';
import { printSave } from '../front.ts';
import { allowOption, levelOption } from '../level-input.ts';
import type { OpenOptions } from '../open-levels.ts';
import { sharedRowsOption } from '../storage-options.ts';
import { noteUnused } from '../unused-options.ts';

const EXAMPLES = `
Whichever side has changed is copied to the other. A file that is up to date is not touched.

Examples:
  tileprobe build
  tileprobe build game/tileprobe.json --level level3
  tileprobe build maze.json`;

async function build(named: string, options: OpenOptions): Promise<void> {
  const isFolder = existsSync(named) && statSync(named).isDirectory();
  const path = isFolder ? join(named, PROJECT_NAME) : named;
  if (isFolder && !existsSync(path))
    throw new InputError('there is no such file; tileprobe init makes one', { file: path });
  const project = await (await import('../open-levels.ts')).openEither(path, options);
  if (!project.file) noteUnused(path, options, ['level'], 'on a lone level');
  const { save } = await import('../../project/save.ts');
  printSave(await save(project, project.documents, { exports: 'all' }));
}

export function register(program: Command): void {
  const command = program
    .command('build')
    .description('bring every linked table and remembered export up to date')
    .argument('[project]', 'a project, its folder, or a level file', '.')
    .addOption(levelOption())
    .addOption(allowOption())
    .addOption(sharedRowsOption())
    .addHelpText('after', EXAMPLES)
    .action(build);
  addBuildOptions(command);
}
