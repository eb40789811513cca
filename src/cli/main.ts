#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../base/errors.ts';
import { ExitStatus } from './exit-status.ts';

// No stack is ever shown, and a source file can raise thousands of errors that are caught.
Error.stackTraceLimit = 0;

const FIRST_STEPS = `
To begin with a game of your own:
  tileprobe adopt main.asm                 make a project of it
  tileprobe check tileprobe.json --game    find its faults
  tileprobe edit                           open it in the editor`;

const commands = import.meta.glob<{ register(program: Command): void }>('./commands/*.ts');

async function main(): Promise<void> {
  const program = new Command('tileprobe')
    .description(description)
    .version(version)
    .showHelpAfterError('Add --help for the options and examples.')
    .addHelpText('after', FIRST_STEPS)
    .exitOverride();
  const named = commands[`./commands/${process.argv[2]}.ts`];
  for (const load of named ? [named] : Object.values(commands)) (await load()).register(program);
  await program.parseAsync();
}

process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no fault.
  if (error.code === 'EPIPE') return;
  console.error(`tileprobe: ${messageOf(error)}`);
  process.exit(ExitStatus.badInput);
});

main().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(`tileprobe: ${messageOf(error)}`);
  else if (error.exitCode === 0) return;
  process.exitCode = ExitStatus.badInput;
});
