import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Build } from '../formats/source/build.ts';

/** The flags as commander names them. */
export interface BuildFlags {
  root?: string;
  define?: string[];
  undefine?: string[];
  includeDir?: string[];
}

function repeated(pattern: RegExp, expected: string) {
  return (text: string, earlier: string[] = []) => {
    if (!pattern.test(text)) throw new InvalidArgumentError(`Expected ${expected}.`);
    return [...earlier, text];
  };
}

/** For every command that reads or builds source. */
export function addBuildOptions(command: Command): Command {
  const options = [
    new Option('--root <file>', 'the source that the build starts from'),
    new Option('-D, --define <name[=value]>', 'as for your assembler or compiler').argParser(
      repeated(/^[A-Za-z_.@?][\w.@?$]*(?:=.*)?$/, 'NAME or NAME=VALUE'),
    ),
    new Option('-U, --undefine <name>', 'says that no header or tool defines it').argParser(
      repeated(/^[A-Za-z_.@?][\w.@?$]*$/, 'a name'),
    ),
    new Option('-I, --include-dir <folder>', 'where included files are sought').argParser(
      repeated(/./, 'a folder'),
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Source options:'));
  return command;
}

/** The build that the flags give, on top of a project's. `-U` wins over `-D`. */
export function buildOf(flags: BuildFlags, base: Build = {}): Build {
  const { root = base.root, define = [], undefine = [], includeDir = [] } = flags;
  const nameOf = (text: string) => text.split('=')[0];
  const isLeft = (text: string) => !define.some((each) => nameOf(each) === nameOf(text));
  return {
    root,
    defines: [...(base.defines ?? []).filter(isLeft), ...define],
    undefines: [...(base.undefines ?? []).filter(isLeft), ...undefine],
    includeDirs: [...includeDir, ...(base.includeDirs ?? [])],
  };
}
