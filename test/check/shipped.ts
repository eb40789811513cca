import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parseLevel } from '../../src/formats/level-json/index.ts';
import { PROJECT } from '../support/cli.ts';

const LEVELS = join(PROJECT, 'levels');

/** The levels that come with the app, as in "mazes/arcade.json". */
export const SHIPPED = readdirSync(LEVELS, { recursive: true })
  .filter((path) => path.endsWith('.json'))
  .map((path) => path.replaceAll(sep, '/'));

export const shipped = (name) => parseLevel({ name, bytes: readFileSync(join(LEVELS, name)) });
