import * as v from 'valibot';
import type { Grid } from '../../level/grid.ts';
import { DEFAULT_MAZE_RULES } from '../../level/maze-rules.ts';
import { type ValueSet, ValueSetSchema } from '../../level/value-set.ts';
import { cellsPerElement, rowElements } from '../table-shape.ts';
import { countOf, offsetConstants } from './constants.ts';
import { type ExportHeading, HEADING, PELLETS, spellHeading } from './heading.ts';
import { constantName } from './names.ts';

export interface Repainted {
  label: string;
  old: Grid;
  grid: Grid;
  heading: ExportHeading;
  /** How many elements the table now has. */
  length: number;
}

/** A line that defines a constant, as any of the languages has it: before the name, and after. */
const definitionOf = (name: string, flags = '') =>
  new RegExp(`^(.*?\\b)(${name})( (?:= |equ |EQU )?)(\\d+)(;?\\r?\\n)`, `m${flags}`);

function pelletsIn(text: string): ValueSet {
  const set = PELLETS.exec(text)?.[1].split(', ').filter(Boolean);
  return v.is(ValueSetSchema, set) ? set : DEFAULT_MAZE_RULES.pickups.tiles;
}

/** Brings the heading and the constants of an exported file up to date with its painted table. */
export function refreshExport(text: string, table: Repainted): { text: string; notes: string[] } {
  const { old, grid, heading, length } = table;
  const prefix = constantName(table.label);
  const notes: string[] = [];
  const set = (suffix: string, value: number, was?: number) => {
    text = text.replace(
      definitionOf(`${prefix}_${suffix}`),
      (line, open, name, sign, number, close) => {
        if (Number(number) === value) return line;
        const isKnown = (was ?? Number(number)) === Number(number);
        notes.push(
          isKnown
            ? `${name} was ${number} and is now ${value}`
            : `${name} is still ${number}, since it is not known what it counts`,
        );
        return isKnown ? open + name + sign + value + close : line;
      },
    );
  };
  const pitch = heading.stride ?? rowElements(heading);
  const pellets = pelletsIn(text);
  text = text.replace(HEADING, spellHeading(heading));
  set('SIZE', length);
  set('STRIDE', pitch);
  set('PELLETS', countOf(grid, pellets), countOf(old, pellets));
  for (const [line, open, name, sign, , close] of text.matchAll(
    definitionOf(`${prefix}_TILE_[\\dA-F]+_COUNT`, 'g'),
  )) {
    const digits = name.split('_').at(-2)!;
    const fresh = offsetConstants(grid, [`0x${digits}`], pitch * cellsPerElement(heading)).map(
      ([suffix, value]) => `${open}${prefix}_${suffix}${sign}${value}${close}`,
    );
    text = text
      .replace(definitionOf(`${prefix}_TILE_${digits}_\\d+`, 'g'), '')
      .replace(line, () => fresh.join(''));
  }
  return { text, notes };
}
