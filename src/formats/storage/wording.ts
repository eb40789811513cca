import { hex } from '../../base/numbers.ts';
import { hasAxis, type PackingId, type Storage } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import type { Suggestion } from './suggest.ts';

export const PACKING_NAMES: Record<PackingId, string> = {
  pairs: 'count, value',
  'pairs-value-first': 'value, count',
  nibbles: 'nibbles',
  tag: 'a tag',
};

export const HALF_NAMES = { x: 'left half', y: 'top half', both: 'top left quarter' };

/** Reads on from "it is stored ". */
export function describeForm(storage: Partial<Storage>): string {
  const { header, packed, rowEnd, end, rowPointers, empty, flip, mirror } = storage;
  const parts = [
    rowPointers && 'row pointers',
    header && `a header (${header.join(', ')})`,
    packed && `runs (${PACKING_NAMES[packed]})`,
    rowEnd !== undefined && `${hex(rowEnd)} after each row`,
    end !== undefined && `${hex(end)} at the end`,
    empty !== undefined && `short rows (filled with ${hex(empty)})`,
  ].filter(Boolean);
  const last = parts.pop();
  const all = [
    mirror && `as its ${HALF_NAMES[mirror]}`,
    storage.byColumns && 'by columns',
    hasAxis(flip, 'x') && 'right to left',
    hasAxis(flip, 'y') && 'bottom up',
    storage.lowBitsFirst && 'low bits first',
    last && `with ${[parts.join(', '), last].filter(Boolean).join(' and ')}`,
  ];
  return all.filter(Boolean).join(', ') || 'as bare rows';
}

/** The options as the command line spells them. */
export function flagsFor(options: ReadOptions, prefix = ''): string {
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const flag = name
        .replace('format', 'from')
        .replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (value === true) return `--${prefix}${flag}`;
      return `--${prefix}${flag} ${/end$|empty/.test(flag) ? hex(value) : value}`;
    })
    .join(' ');
}

/** Says what short rows were filled with, unless the user chose it. */
export function filledNotes({ empty }: Storage, options: ReadOptions): string[] {
  if (empty === undefined || options.empty !== undefined) return [];
  return [`short rows are filled with ${hex(empty)}; --empty chooses another value`];
}

export function suggestionNote({ options, grid }: Suggestion): string {
  const size = `${grid.width}x${grid.height} cells`;
  return `it looks like ${size} stored ${describeForm(options)}; ${flagsFor(options)} reads it so`;
}
