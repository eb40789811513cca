import { splitCommaLists } from '../syntax/lexer.ts';
import type { Pass } from '../syntax/pass.ts';
import { splitAt, type Token } from '../syntax/tokens.ts';

export interface Module {
  tokens: Token[];
  /** What one of its names is called by the file that imports it, if it is imported at all. */
  namesFor(name: string): string[];
}

interface Import {
  at: Token;
  paths: string[];
  namesFor: Module['namesFor'];
}

/** `a, b as c`, with or without brackets. */
function listed(tokens: Token[]): Module['namesFor'] {
  const parts = splitAt(
    splitCommaLists(tokens).filter(
      ({ text, kind }) => kind !== 'newline' && !'(){}'.includes(text),
    ),
  );
  return (name) =>
    parts.flatMap((part) => {
      const [first, last] = [part[0]?.text, part.at(-1)?.text];
      if (first === '*') return part.length > 1 ? `${last}.${name}` : name;
      return first && `${name}.`.startsWith(`${first}.`) ? last + name.slice(first.length) : [];
    });
}

function pythonImport(line: Token[]): Import | undefined {
  const [at] = line;
  const split = line.findIndex(({ text }) => text === 'import');
  const isFrom = at.text === 'from' && split > 1;
  if (!isFrom && (split !== 0 || line.length < 2)) return undefined;
  const module = (isFrom ? line.slice(1, split) : [line[1]]).map(({ text }) => text).join('');
  const path = module.replace(/^\./, '').replaceAll('.', '/');
  if (path.startsWith('/')) return undefined;
  const prefix = line[2]?.text === 'as' ? line[3]?.text : module;
  const namesFor = isFrom ? listed(line.slice(split + 1)) : (name: string) => [`${prefix}.${name}`];
  // A package often imports its own modules by their full names.
  return { at, paths: [...new Set([`${path}.py`, `${path.split('/').at(-1)}.py`])], namesFor };
}

function javascriptImport(line: Token[]): Import | undefined {
  const split = line.findIndex(({ text }) => text === 'from');
  const path = line[split + 1]?.text.slice(1, -1) ?? '';
  if (line[0].text !== 'import' || split < 0 || !path.startsWith('.')) return undefined;
  const paths = /\.[cm]?[jt]sx?$/.test(path)
    ? [path]
    : /\.\w+$/.test(path)
      ? []
      : [`${path}.js`, `${path}.ts`];
  return { at: line[0], paths, namesFor: listed(line.slice(1, split)) };
}

/** The statement that starts at `start`, which brackets may carry over several lines. */
function statementAt(tokens: Token[], start: number): Token[] {
  let [end, depth] = [start, 0];
  for (
    ;
    end < Math.min(tokens.length, start + 2000) && (depth > 0 || tokens[end].kind !== 'newline');
    end++
  ) {
    depth += Number('({'.includes(tokens[end].text)) - Number(')}'.includes(tokens[end].text));
  }
  return tokens.slice(start, end);
}

/** The files beside a script that it imports. What those import in turn is not followed. */
export async function importedModules(pass: Pass, tokens: Token[]): Promise<Module[]> {
  const parse = pass.symbols.dialects[0].family === 'python' ? pythonImport : javascriptImport;
  const modules: Module[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { text } = tokens[index];
    if (
      (text !== 'import' && text !== 'from') ||
      (index > 0 && tokens[index - 1].kind !== 'newline')
    )
      continue;
    const statement = statementAt(tokens, index);
    index += statement.length - 1;
    const found = parse(statement);
    const source = found && (await pass.includes.module(found.paths, found.at));
    if (source) modules.push({ tokens: pass.includes.tokensOf(source), namesFor: found.namesFor });
  }
  return modules;
}
