import { clsx } from 'clsx';
import { Check, X } from 'lucide-react';
import { hexDigits } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import type { PlayfieldRules } from '../../../src/level/playfield-rules.ts';
import { type Field, obstacleAt } from '../../../src/playfield/field.ts';
import { walkingBit } from '../../../src/playfield/listing.ts';
import { bitOf, cellOf, fieldMaskAt, SLOTS } from '../../../src/playfield/masks.ts';
import { pieceMaskOf } from '../../../src/playfield/pieces.ts';
import type { PlayfieldDetail } from '../../../src/playfield/tracer.ts';
import { MaskDigits, MaskGrid, type ShownMask } from './bits.tsx';

interface ViewProps {
  rules: PlayfieldRules;
  detail: PlayfieldDetail;
  values: Record<string, number>;
}

/** Wider rows are only described. */
const WIDEST_ROW_DRAWN = 16;

/** `known` is how many slots have been worked out. */
function maskView(
  rules: PlayfieldRules,
  name: string,
  tone: ShownMask['tone'],
  mask: number,
  known = 16,
): ShownMask {
  const value = SLOTS.slice(0, known).reduce((sum, slot) => sum | (mask & bitOf(rules, slot)), 0);
  const isSet = (slot: number) => (slot < known ? (mask & bitOf(rules, slot)) !== 0 : undefined);
  return { name, tone, value, isSet };
}

function commonViews({ rules, detail, values }: ViewProps) {
  const walker = walkingBit(rules);
  return {
    walker: maskView(rules, walker, 'walker', values[walker]),
    piece: maskView(rules, 'pieceMask', 'piece', pieceMaskOf(detail.pose)),
  };
}

function Verdict({ overlap }: { overlap?: number }) {
  if (overlap === undefined) return <span className="pf-name">AND</span>;
  return (
    <span className={clsx('pf-verdict', overlap ? 'bad' : 'good')}>
      {overlap ? <X /> : <Check />}
      {overlap ? 'collides' : 'fits'}
    </span>
  );
}

export function TestView(props: ViewProps) {
  const { rules, detail } = props;
  const { field, pose, phase, done } = detail;
  const { walker, piece } = commonViews(props);
  const fieldMask = fieldMaskAt(field, rules, pose.x, pose.y);
  const scanned = maskView(rules, 'fieldMask', 'field', fieldMask, phase === 'move' ? 0 : done);
  const overlap = phase === 'result' ? fieldMask & pieceMaskOf(pose) : undefined;
  const known = overlap === undefined ? 0 : 16;
  const and = { ...maskView(rules, 'AND', 'overlap', overlap ?? 0, known), value: overlap };
  const cause = (slot: number) => {
    const { column, row } = cellOf(rules, pose, slot);
    return obstacleAt(field, column, row)![0].toUpperCase();
  };
  return (
    <>
      <div className="pf-grids">
        <MaskGrid mask={scanned} mark={cause} />
        <span className="pf-operator">&amp;</span>
        <MaskGrid mask={piece} mark={() => '1'} />
        <span className="pf-operator">=</span>
        <MaskGrid mask={and} mark={() => '1'} caption={<Verdict overlap={overlap} />} />
      </div>
      {[walker, scanned, piece, and].map((mask) => (
        <MaskDigits key={mask.tone} mask={mask} />
      ))}
    </>
  );
}

export function LockView(props: ViewProps) {
  const { rules, detail } = props;
  const { field, pose, done } = detail;
  const { walker, piece } = commonViews(props);
  const written = maskView(rules, 'spriteId', 'overlap', pieceMaskOf(pose), done);
  const byte = (slot: number) => {
    const { column, row } = cellOf(rules, pose, slot);
    const id = field.rows[row]?.[column];
    return id === undefined ? '×' : hexDigits(id);
  };
  return (
    <>
      <div className="pf-grids pf-locking">
        <MaskGrid mask={piece} mark={() => '1'} />
        <span className="pf-operator">→</span>
        <MaskGrid mask={written} mark={byte} blank="·" />
        <p className="hint">Each block writes its sprite ID. One marked × has no cell to go to.</p>
      </div>
      <MaskDigits mask={walker} />
      <MaskDigits mask={piece} />
    </>
  );
}

function describeRow({ rows, empty }: Field, row: number): string {
  if (!rows[row]) return 'not in the field';
  const gaps = [...rows[row]].filter((byte) => byte === empty).length;
  return gaps === 0 ? 'full' : counted(gaps, 'gap');
}

export function ClearView({ rules, detail: { field, pose, row: inHand } }: ViewProps) {
  const top = cellOf(rules, pose, 0).row;
  return (
    <ol className="pf-rows" aria-label="The four rows of the window">
      {[top, top + 1, top + 2, top + 3].map((row) => {
        const state = row === inHand?.index ? inHand.state : undefined;
        const cells = field.width <= WIDEST_ROW_DRAWN ? [...(field.rows[row] ?? [])] : [];
        return (
          <li key={row} className={state} aria-current={state !== undefined}>
            <span className="mono">row {row}</span>
            <span className="pf-row-cells">
              {cells.map((byte, column) => (
                <i key={column} className={clsx({ set: byte !== field.empty })} />
              ))}
            </span>
            <span>{state === 'removed' ? 'removed' : describeRow(field, row)}</span>
          </li>
        );
      })}
    </ol>
  );
}
