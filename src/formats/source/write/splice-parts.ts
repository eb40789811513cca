import type { GridSize } from '../../../level/grid.ts';
import { lengthChange, type Splice } from '../../storage/splices.ts';
import type { Group } from '../elements.ts';
import { findTable } from '../find-table.ts';
import { type Part, StoredRows } from '../stored/stored-rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import { elementsOf, readInto } from '../table.ts';
import { storedSizeEdits } from './declared-size.ts';
import { binaryEdit } from './edits.ts';
import { Expander } from './expand.ts';
import { paint } from './paint.ts';
import type { SourceDraft } from './source-draft.ts';
import { Spacing } from './spacing.ts';
import { Speller } from './speller.ts';
import { resizeText, touchedBy } from './splice-text.ts';
import { textOfPart } from './table-text.ts';

/** The splices of one part, counted from its first element. */
interface Change {
  part: Part;
  splices: Splice[];
}

const changesLength = ({ start, end, values, breaks = [] }: Splice) =>
  values.length !== end - start || breaks.length > 0;

function byPart(tableRows: StoredRows, splices: Splice[]): Change[] {
  const changes = new Map<Part, Change>();
  for (const splice of splices.map((each) => tableRows.units.split(each))) {
    const part = tableRows.partAt(splice.start);
    if (!changes.has(part)) changes.set(part, { part, splices: [] });
    const [start, end] = [splice.start - part.base, splice.end - part.base];
    changes.get(part)!.splices.push({ ...splice, start, end });
  }
  return [...changes.values()];
}

/** Makes splices in the text of a table with a header, marks, runs or row pointers. */
class StoredRewrite {
  constructor(
    readonly draft: SourceDraft,
    readonly tableRows: StoredRows,
    readonly changes: Change[],
  ) {}

  async run(size: GridSize): Promise<void> {
    const { draft, tableRows, changes } = this;
    await draft.paint(changes.map((change) => this.#writeOut(change)));
    const texts = changes.map(({ part }) => this.#textOf(part));
    const inFiles = changes.map(({ splices }, index) =>
      splices.filter(changesLength).map((splice) => binaryEdit(texts[index].elements, splice)),
    );
    const items = changes.flatMap(({ splices }, index) => {
      const inText = splices.filter(changesLength).filter((_, nth) => !inFiles[index][nth]);
      return resizeText(
        new Spacing(texts[index]),
        inText,
        tableRows.mapping.reader.packing.unit * tableRows.units.elementsEach,
      );
    });
    const sizes = changes.map(({ splices }, index) =>
      storedSizeEdits(texts[index], tableRows, size, lengthChange(splices)),
    );
    draft.notes.push(...new Set(sizes.flatMap(({ notes }) => notes)));
    await draft.apply(
      [...items, ...sizes.flatMap(({ edits }) => edits)],
      inFiles.flat().filter((edit) => edit !== undefined),
    );
    const negatives = tableRows.negatives();
    await draft.paint(changes.map((change) => this.#paint(change, negatives)));
  }

  /** A part as the draft now has it. */
  #textOf(part: Part) {
    const { scanned } = this.draft;
    const tables = [findTable(scanned, part.tables[0].label)];
    if (tables[0].at.source !== scanned.source) {
      const reason = `${tables[0].label} is written here, not in ${scanned.source.name}: write into this file`;
      throw errorAt(tables[0].at, reason);
    }
    const elements = elementsOf(tables[0], scanned.source);
    for (let { next } = tables[0]; next && tables.length < part.tables.length; next = next.next) {
      tables.push(next);
      readInto(elements, next);
    }
    if (elements.count === 0) throw this.draft.mismatch(this.tableRows.table.label);
    return textOfPart(this.tableRows, part, { ...part, tables, elements });
  }

  /** Items can be added and removed only among those that have text of their own. */
  #writeOut({ part, splices }: Change) {
    const text = this.#textOf(part);
    const groupOf = text.elements.groupFinder();
    const needed = new Map<Group, number>();
    for (const [first, end] of splices.filter(changesLength).map(touchedBy)) {
      for (let index = first; index < end; index++) {
        const group = groupOf(index);
        if (group) needed.set(group, index);
      }
    }
    const expander = () =>
      new Expander(new Spacing(text), new Speller(text, false), text.elements.values, true);
    const edits = [...needed].map(([group, last]) => expander().expand(group, last));
    return { edits, binaryEdits: [], expanded: [...needed.keys()] };
  }

  #paint({ part, splices }: Change, negatives: Map<number, number>) {
    const text = this.#textOf(part);
    const { elements } = text;
    const { reader, start: firstCell } = this.tableRows.mapping;
    const isSplit = this.tableRows.units.elementsEach > 1;
    const values = new Int32Array(elements.values.subarray(0, elements.count));
    // A count of 1 is not to be written as the name of tile 1.
    const counts = new Set<number>();
    let moved = 0;
    for (const splice of splices) {
      const at = splice.start + moved;
      if (at + splice.values.length > values.length) throw this.draft.mismatch(text.table.label);
      splice.values.forEach((value, index) => {
        const isCount =
          isSplit || splice.start + part.base < firstCell || reader.isCount(splice.values, index);
        if (isCount) counts.add(at + index);
        values[at + index] = isCount ? value : (negatives.get(value) ?? value);
      });
      moved += lengthChange([splice]);
    }
    return paint(text, values, this.draft.numbersOnly, counts);
  }
}

/** Makes splices, which leave the table of this size. */
export function spliceParts(
  draft: SourceDraft,
  tableRows: StoredRows,
  splices: Splice[],
  size: GridSize,
) {
  return new StoredRewrite(draft, tableRows, byPart(tableRows, splices)).run(size);
}
