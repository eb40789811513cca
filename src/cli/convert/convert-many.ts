import { mkdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { fileError } from '../../host/file-errors.ts';
import { ExitStatus } from '../exit-status.ts';
import { expandWildcards } from '../wildcards.ts';
import { convertOne } from './convert-one.ts';
import type { ConvertOptions } from './convert-options.ts';
import { inodeOf, outputFormatNamed } from './target.ts';

/** Each output with its input. No two share a name, and none is another one's input. */
function plan(inputs: string[], folder: string, extension: string): Map<string, string> {
  const inputsByIdentity = new Map(inputs.map((input) => [inodeOf(input), input]));
  inputsByIdentity.delete(undefined);
  const jobs = new Map<string, string>();
  const taken = new Map<string, string>();
  for (const input of new Set(inputs)) {
    const output = join(folder, `${parse(input).name}.${extension}`);
    // Windows and macOS take names that differ only in case for one file.
    const rival = taken.get(output.toLowerCase());
    if (rival) throw new InputError(`${rival} and ${input} would both become ${output}`);
    const victim = inputsByIdentity.get(inodeOf(output)) ?? input;
    if (victim !== input) throw new InputError(`${input} would replace the input ${victim}`);
    taken.set(output.toLowerCase(), input);
    jobs.set(output, input);
  }
  return jobs;
}

/** A bad input is reported, and does not stop the others. */
export async function convertMany(
  paths: string[],
  folder: string,
  to: string,
  options: ConvertOptions,
): Promise<void> {
  const jobs = plan(await expandWildcards(paths), folder, outputFormatNamed(to).extension);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileError(folder, 'written', error);
  }
  for (const [output, input] of jobs) {
    try {
      await convertOne(input, output, options);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(`tileprobe: ${error.message}`);
      process.exitCode = ExitStatus.badInput;
    }
  }
}
