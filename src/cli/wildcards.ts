import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Windows shells leave * and ? in a file's name to the program. With no match, a path stays. */
export function expandWildcards(paths: string[]): string[] {
  return paths.flatMap((path) => {
    const [folder, name] = [dirname(path), basename(path)];
    if (!/[*?]/.test(name) || existsSync(path) || !existsSync(folder)) return path;
    const literal = name.replace(/[.+^${}()|[\]\\]/g, '\\$&');
    const pattern = new RegExp(`^${literal.replace(/\*+/g, '.*').replaceAll('?', '.')}$`, 'i');
    const found = readdirSync(folder).filter((each) => pattern.test(each));
    return found.length > 0 ? found.sort().map((each) => join(folder, each)) : path;
  });
}
