export { parseLevel } from './parse.ts';
export { rebasePaths } from './rebase-paths.ts';
export { serializeLevel } from './serialize.ts';
