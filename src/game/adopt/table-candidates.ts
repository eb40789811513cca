import type { Declared } from '../../formats/storage/bytes.ts';
import type { Label } from '../../machines/symbols.ts';
import { range } from '../counting.ts';
import { pointersIn } from '../tables.ts';
import type { StartUp } from './start-up.ts';

/** Data that the game reads as it starts, and that may be its level. */
export interface Candidate {
  /** What a link would name: the data's first label, or that of its row pointers. */
  label: Label;
  address: number;
  bytes: Uint8Array;
  /** The offsets that are read, in order. Of several levels in one table, those of one. */
  read: number[];
  declared: Declared;
  rowPointers?: string[];
  /** Its own, and those of its twins: a game may draw its walls from one and its dots from another. */
  addresses: number[];
}

const SHORTEST = 12;
const LONGEST = 1 << 16;
const FEWEST_ROWS = 3;
const MOST_ROWS = 256;
const MOST_CANDIDATES = 48;
/** Twins that are typed by hand come apart in a few cells. */
const MOST_UNLIKE = 0.02;

/** The labels of data, of which a table may have one. */
function dataLabels({ game: { symbols } }: StartUp): Label[] {
  return symbols.owners.filter(
    (label) =>
      // Of several at one address, the last is the data's own.
      symbols.ownerOf(label.address) === label &&
      label.length <= LONGEST &&
      !symbols.lineAt(label.address)?.code,
  );
}

type Data = Omit<Candidate, 'addresses'>;

/** The other labels under which the game is loaded with the same first `length` bytes, or nearly. */
export function twinsOf(startUp: StartUp, { address, bytes, rowPointers }: Data, length: number) {
  if (rowPointers) return [];
  return dataLabels(startUp)
    .filter((other) => other.address !== address && other.length >= length)
    .map((label) => {
      const unlike = startUp.bytesOf({ ...label, length }).filter((byte, at) => byte !== bytes[at]);
      return { label, differences: unlike.length };
    })
    .filter(({ differences }) => differences <= MOST_UNLIKE * length);
}

function under(startUp: StartUp, label: Label): Data {
  const { address, length, elementSize } = label;
  const read = range(length).filter((offset) => startUp.hasRead(address + offset));
  return { label, address, bytes: startUp.bytesOf(label), read, declared: { elementSize } };
}

/** Labels of one length, one after another, as one label. The last may have more after its row. */
function labelledRows(labels: Label[]): Label[] {
  const runs: Label[][] = [];
  for (const label of labels) {
    const [first, last] = [runs.at(-1)?.[0], runs.at(-1)?.at(-1)];
    const follows =
      last && last.length === first!.length && last.address + last.length === label.address;
    if (follows && label.length >= last.length && label.elementSize === last.elementSize)
      runs.at(-1)!.push(label);
    // A longer one may also be the first of rows of its own.
    if (!follows || label.length !== last.length) runs.push([label]);
  }
  return runs
    .filter(({ length }) => length >= FEWEST_ROWS)
    .map(([first, ...others]) => ({ ...first, length: first.length * (others.length + 1) }))
    .filter(({ length }) => length <= LONGEST);
}

/** The rows that a list points to, or a list of low bytes with one of high bytes. */
function pointedTo(startUp: StartUp, lists: Label[]): Data | undefined {
  const { machine, game } = startUp;
  const [list] = lists;
  const size = lists.length > 1 ? 1 : 2;
  machine.restore(startUp.origin);
  const all = pointersIn(machine, lists, Math.min(MOST_ROWS, Math.floor(list.length / size)));
  const isRow = (address: number, row: number) =>
    startUp.hasRead(list.address + row * size) &&
    startUp.hasRead(address) &&
    game.symbols.lineAt(address)?.code === false;
  const other = all.findIndex((address, row) => !isRow(address, row));
  const rows = other < 0 ? all : all.slice(0, other);
  const owners = [...new Set(rows.map((row) => game.symbols.ownerOf(row)))].filter(
    (each) => !!each,
  );
  // Pointers that only save a multiplication leave a plain table.
  const isPlain =
    owners.length === 1 && rows.every((row, at) => row - rows[0] === at * (rows[1] - rows[0]));
  if (new Set(rows).size < FEWEST_ROWS || owners.length === 0 || isPlain) return undefined;
  const address = Math.min(...rows);
  const length = Math.max(...owners.map((each) => each.address + each.length)) - address;
  if (length > LONGEST) return undefined;
  const read = owners
    .flatMap((owner) => range(owner.length).map((offset) => owner.address + offset))
    .filter((at) => at >= address && startUp.hasRead(at))
    .map((at) => at - address);
  return {
    label: list,
    address,
    bytes: startUp.bytesOf({ address, length }),
    read: read.sort((a, b) => a - b),
    declared: { elementSize: owners[0].elementSize, rowStarts: rows.map((row) => row - address) },
    rowPointers: lists.map(({ name }) => name),
  };
}

/** The likeliest first. `only` is the label that the user has named. */
export function* candidatesOf(startUp: StartUp, only?: Label): Generator<Candidate> {
  const labels = dataLabels(startUp);
  const used = labels.filter(({ address, length }) => length > 1 && startUp.hasRead(address));
  const lists = used.flatMap((low) => {
    if (low.length < FEWEST_ROWS || low.length > 2 * MOST_ROWS) return [];
    if (low.elementSize === 2) return [[low]];
    const near = used.slice(Math.max(0, used.indexOf(low) - 1), used.indexOf(low) + 2);
    return near.filter((high) => high !== low).map((high) => [low, high]);
  });
  const all = [
    ...lists.flatMap((each) => pointedTo(startUp, each) ?? []),
    ...[...labels, ...labelledRows(used)]
      .filter(({ length }) => length >= SHORTEST)
      .map((label) => under(startUp, label)),
  ];
  const isNamed = ({ label, address }: Data) =>
    !only || only.address === label.address || only.address === address;
  const likeliest = all
    .filter((candidate) => candidate.read.length >= SHORTEST && isNamed(candidate))
    // Rows behind pointers may also pass for a table as they lie, but not in the right order.
    .sort(
      (a, b) => Number(!a.rowPointers) - Number(!b.rowPointers) || b.read.length - a.read.length,
    )
    .slice(0, MOST_CANDIDATES);
  const tried = new Set<number>();
  for (const data of likeliest) {
    if (tried.has(data.address)) continue;
    const twins = twinsOf(startUp, data, data.read.at(-1)! + 1).map(({ label }) => label.address);
    for (const address of twins) tried.add(address);
    yield { ...data, addresses: [data.address, ...twins] };
  }
}
