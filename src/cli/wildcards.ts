import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const hasWildcard = (path: string) => /[*?]/.test(path);

/** Windows shells leave * and ? in a file's name to the program. With no match, a path stays. */
export async function expandWildcards(paths: string[]): Promise<string[]> {
  if (!paths.some(hasWildcard)) return paths;
  const { default: picomatch } = await import('picomatch/posix.js');
  return paths.flatMap((path) => {
    const [folder, name] = [dirname(path), basename(path)];
    if (!hasWildcard(name) || existsSync(path) || !existsSync(folder)) return path;
    // Brackets and braces are ordinary in a file's name.
    const matches = picomatch(name.replace(/[()[\]{}!+@|]/g, '\\$&'), { nocase: true });
    const found = readdirSync(folder).filter((each) => matches(each));
    return found.length > 0 ? found.sort().map((each) => join(folder, each)) : path;
  });
}
