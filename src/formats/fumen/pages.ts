import { decoder, type Page } from 'tetris-fumen';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { createGrid } from '../../level/grid.ts';
import { createPlayfield, DEFAULT_SIZE } from '../../level/level.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { withStorageOptions } from '../sizes.ts';
import { spriteByLetter } from './colours.ts';

export const FUMEN_WIDTH = 10;
export const FUMEN_HEIGHT = 23;

/** Every page is a whole field in memory, and may take only three characters. */
const MAX_LENGTH = 50_000;

function decodePages(data: string): Page[] {
  try {
    // The library takes a character that it does not know for -1, and goes on.
    const pages = /^.{5}[A-Za-z\d+/?]+$/.test(data) ? decoder.decode(data) : [];
    // Colours out of range show only when a field is looked at.
    for (const page of pages) page.field.str();
    return pages;
  } catch {
    return [];
  }
}

/** The pages of the one fumen in `text`, which may be a URL, and may be broken over lines. */
export function pagesIn(text: string): Page[] {
  if (text.length > MAX_LENGTH) {
    throw new InputError(`a fumen is at most ${counted(MAX_LENGTH, 'character')}`);
  }
  const plain = text.replace(/%(40|2B|2F|3F)/gi, (escape) => decodeURIComponent(escape));
  const [before, ...found] = plain.split(/(?=[vmd]11[05]@)/i).filter((part) => part !== '');
  const fumens = [before ?? '', ...found].filter((part) => /^[vmd]11[05]@/i.test(part));
  if (fumens.length === 0) throw new InputError('there is no fumen here; one starts with v115@');
  if (fumens.length > 1) throw new InputError(`there are ${fumens.length} fumens here; give one`);
  const [data] = fumens[0].split(/[&#"'<>)\]]/);
  const pages = decodePages(`v${data.slice(1).replace(/\s/g, '')}`);
  if (pages.length === 0) throw new InputError('this fumen is damaged or cut short');
  return pages;
}

/** One page as a playfield, with its floor on the fumen's. */
export function levelFromPage(pages: Page[], options: ReadOptions): ReadResult {
  const page = pages[(options.page ?? 1) - 1];
  if (!page)
    throw new InputError(
      `this fumen has ${counted(pages.length, 'page')}, so no page ${options.page}`,
    );
  if (options.kind === 'maze') throw new InputError('a fumen is a playfield, not a maze');
  const { width = FUMEN_WIDTH, height = DEFAULT_SIZE.playfield[1] } = options;
  const title = page.flags.quiz ? '' : page.comment;
  const level = { ...createPlayfield(createGrid(width, height)), title };
  const ruled = options.withRules?.(level);
  const { rules } = ruled?.kind === 'playfield' ? ruled : level;
  const sprites = spriteByLetter(rules);
  level.grid.cells.fill(rules.empty);
  const { field } = page;
  const lost = { above: 0, beside: 0, below: 0, top: 0 };
  for (let y = -1; y < FUMEN_HEIGHT; y++) {
    for (let x = 0; x < FUMEN_WIDTH; x++) {
      const letter = field.at(x, y);
      if (letter === '_') continue;
      lost.top = y + 1;
      if (y < 0) lost.below++;
      else if (y >= height) lost.above++;
      else if (x >= width) lost.beside++;
      else level.grid.cells[(height - 1 - y) * width + x] = sprites[letter];
    }
  }
  const notes = [
    options.page === undefined &&
      pages.length > 1 &&
      `this is page 1 of ${pages.length}; --page chooses another`,
    lost.above > 0 &&
      `${counted(lost.above, 'block')} above the top row did not fit; a height of ${lost.top} keeps all`,
    lost.beside > 0 && `${counted(lost.beside, 'block')} past the right wall did not fit`,
    lost.below > 0 &&
      `${counted(lost.below, 'block')} in the garbage row under the floor did not fit`,
    page.operation && `the ${page.operation.type} piece in play is not part of the field`,
  ];
  return {
    level: withStorageOptions(level, options),
    notes: notes.filter((note) => typeof note === 'string'),
  };
}
