import { counted } from '../../base/words.ts';
import type { ReadOptions } from '../../formats/format.ts';
import { tableOptions } from '../../formats/storage/arrangement.ts';
import type { StoredBytes } from '../../formats/storage/bytes.ts';
import { describeForm } from '../../formats/storage/wording.ts';
import { checksumOf } from '../../level/links.ts';
import { isPlain, storageIn } from '../../level/storage.ts';
import type { Label } from '../../machines/symbols.ts';
import { highest } from '../counting.ts';
import { type LevelMemory, tableAt } from '../tables.ts';
import type { FoundTable } from './adoption.ts';
import { type Change, changesOf, showingsOf } from './byte-changes.ts';
import { areaOfLevel, likeness, type Placed } from './placing.ts';
import type { StartUp } from './start-up.ts';
import { type Candidate, candidatesOf, twinsOf } from './table-candidates.ts';
import { fitsOf, type TableFit } from './table-fits.ts';
import { asGiven, evidentForms, packedForms, plainForms } from './table-forms.ts';
import { type Reading, readingOf, TableTrials } from './table-trials.ts';

export interface PlacedTable extends Placed {
  stored: StoredBytes;
  /** The one that the level is drawn from, and any others that are loaded with the same bytes, or nearly. */
  tables: LevelMemory[];
  /** What links the level to each that is the same. */
  found: FoundTable[];
  /** Tables that differ from it in a few bytes. A link would overwrite those. */
  unlike: { label: Label; differences: number }[];
}

/**
 * How many changes are made, and the share that a form must explain. Half the bytes of runs are
 * counts, and a change to one of those moves all that follows.
 */
const ROUNDS = [
  { count: 10, share: 1 / 2, formsOf: plainForms },
  { count: 20, share: 1 / 4, formsOf: packedForms },
];
const FEWEST_EXPLAINED = 4;
const MOST_FITS = 12;
const MOST_TRIED = 4;
const LEAST_AGREEMENT = 0.7;
/** With this much, no other reading is tried. */
const FULL_AGREEMENT = 0.97;
/** What it adds to a reading's score that filler was found at its edges. */
const TRIMMED = 0.02;
/** The search goes on past a table that covers less of the screen, as a logo may. */
const SMALL = 1 / 8;

/**
 * Between fits that explain as much: a form that the bytes suggest, square tiles, a usual order, and
 * small cells, since two cells taken as one pass every trial too.
 */
function plausibility({ form, x, y, byColumns }: TableFit, evident: ReadOptions[]): number {
  const oddities = [byColumns, x.isFlipped, y.isFlipped, form.lowBitsFirst, form.skip];
  const merits = Number(evident.includes(form)) + Number(x.tile === y.tile);
  const coarseness = Math.log2(form.bits ?? 8);
  return 0.03 * merits - 0.005 * oddities.filter(Boolean).length - 0.06 * coarseness;
}

/** Lines of text are a table on the screen too. */
const repeatsItself = ({ grid: { cells } }: Reading) => 4 * new Set(cells).size <= cells.length;

/** Of the fits that explain the most changes, the one that holds when cells all over are changed. */
function bestReading(
  startUp: StartUp,
  candidate: Candidate,
  fits: (TableFit & { bonus: number })[],
  given: ReadOptions,
): Reading | undefined {
  const { screen } = startUp;
  const readings = fits
    .sort((a, b) => b.explained + b.bonus - (a.explained + a.bonus))
    .filter(({ explained }) => explained >= fits[0].explained - 1)
    .slice(0, MOST_FITS)
    .flatMap(({ bonus, ...fit }) => {
      const reading = readingOf(candidate, fit, screen);
      if (!reading || !repeatsItself(reading)) return [];
      return { reading, bonus, rank: fit.explained + likeness(reading, screen) / 2 + bonus };
    })
    .sort((a, b) => b.rank - a.rank);
  const keys = readings.map(({ reading }) =>
    String([
      checksumOf(reading.grid),
      reading.origin,
      reading.tileSize,
      reading.options.lowBitsFirst,
    ]),
  );
  const rivals = readings.filter((_, at) => keys.indexOf(keys[at]) === at).slice(0, MOST_TRIED);
  const trials = new TableTrials(startUp, candidate);
  let best: { reading: Reading; score: number } | undefined;
  for (const { reading: whole, bonus } of rivals) {
    // Spare bits that come first in one order come last in the other, and can then be left out.
    if (best && best.score >= FULL_AGREEMENT + bonus && !whole.options.lowBitsFirst) continue;
    const reading = trials.trimmed(whole, given);
    const agreement = trials.agreement(reading) ?? likeness(reading, screen);
    const score = agreement + bonus + (reading === whole ? 0 : TRIMMED);
    if (agreement >= LEAST_AGREEMENT && score > (best?.score ?? -Infinity))
      best = { reading, score };
  }
  return best?.reading;
}

function readAsLevel(startUp: StartUp, candidate: Candidate, given: ReadOptions) {
  const more = changesOf(startUp, candidate);
  const changes: Change[] = [];
  const own = tableOptions(given);
  for (const { count, share, formsOf } of ROUNDS) {
    for (let next; changes.length < count && (next = more.next().value);) changes.push(next);
    if (changes.length < FEWEST_EXPLAINED) return undefined;
    const showings = showingsOf(startUp.screen, changes);
    if (showings.length === 0) return undefined;
    const evident = own.width ? [] : asGiven(evidentForms(candidate), own);
    const { rowPointers } = candidate;
    const others = own.width ? [{ ...own, rowPointers }] : asGiven(formsOf(candidate), own);
    const fewest = Math.max(FEWEST_EXPLAINED, share * changes.length);
    const fits = fitsOf(candidate, [...evident, ...others], showings, fewest, given);
    const ranked = fits.map((fit) => ({ ...fit, bonus: plausibility(fit, evident) }));
    const reading = bestReading(startUp, candidate, ranked, own);
    if (reading) return reading;
  }
  return undefined;
}

function placedTable(startUp: StartUp, candidate: Candidate, reading: Reading): PlacedTable {
  const { grid, tileSize, origin, stored } = reading;
  const storage = { ...storageIn(stored.storage), width: grid.width, height: grid.height };
  const twins = twinsOf(startUp, candidate, stored.byteLength);
  const unlike = twins.filter(({ differences }) => differences > 0);
  const alike = twins.filter(({ differences }) => differences === 0);
  const { machine, game } = startUp;
  machine.restore(startUp.origin);
  const tables = [candidate, ...twins].map(({ label }) =>
    tableAt(machine, game.symbols, label, storage),
  );
  const found = [candidate, ...alike].map(({ label }) => ({ label: label.name, storage }));
  return { grid, tileSize, origin, stored, tables, found, unlike };
}

/**
 * Finds the table that the level is drawn from: a change to one of its bytes changes one place on
 * the screen, or that and its mirror image. `only` and `given` are what the user has said of it.
 */
export function findTable(startUp: StartUp, only?: Label, given: ReadOptions = {}) {
  const { width, height } = startUp.screen;
  const found: { candidate: Candidate; reading: Reading; share: number }[] = [];
  for (const candidate of candidatesOf(startUp, only)) {
    const reading = readAsLevel(startUp, candidate, given);
    if (!reading) continue;
    const area = areaOfLevel(reading);
    found.push({ candidate, reading, share: (area.width * area.height) / (width * height) });
    if (found.at(-1)!.share >= SMALL) break;
  }
  const best = highest(found, ({ share }) => share);
  return best && placedTable(startUp, best.candidate, best.reading);
}

export function describeTable({ found, unlike, grid, stored: { storage } }: PlacedTable): string {
  const { bits, skip, stride } = storage;
  const names = found.map(({ label }) => label).join(' and ');
  return [
    `${names}: ${grid.width}x${grid.height} cells of ${counted(bits, 'bit')}`,
    skip && `after ${counted(skip, 'element')}`,
    stride && `with a stride of ${stride}`,
    (storage.lowBitsFirst || !isPlain(storage)) && `stored ${describeForm(storage)}`,
    ...unlike.map(
      ({ label, differences }) =>
        `but not ${label.name}, which differs from it in ${counted(differences, 'byte')}: make the two alike, and adopt again`,
    ),
  ]
    .filter(Boolean)
    .join(', ');
}
