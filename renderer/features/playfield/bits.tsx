import { clsx } from 'clsx';
import { createContext, type ReactNode, use } from 'react';
import { maskText } from '../../../src/level/playfield-rules.ts';
import { SLOTS } from '../../../src/playfield/masks.ts';
import { usePointer } from '../../state/pointer.ts';
import { pointsAt } from '../debugger/api.ts';

/** What every grid and row of digits in the panel shares. */
interface BitContext {
  /** The window's slots from bit 15 down to bit 0. */
  slotsByBit: number[];
  inHand?: number;
  pointed?: number;
  point(slot: number | undefined): void;
}

export const Bits = createContext<BitContext>(undefined!);

/** One mask as far as it is known. */
export interface ShownMask {
  name: string;
  /** Picks the colour of its set bits. */
  tone: 'field' | 'piece' | 'overlap' | 'walker';
  value?: number;
  /** Undefined for a bit that is not worked out yet. */
  isSet(slot: number): boolean | undefined;
}

function Bit({ slot, set, children }: { slot: number; set?: boolean; children: ReactNode }) {
  const { inHand, pointed, point } = use(Bits);
  const state = { set, unknown: set === undefined, hand: slot === inHand, lit: slot === pointed };
  return (
    <span
      className={clsx('pf-bit', state)}
      onPointerEnter={() => point(slot)}
      onPointerLeave={() => point(undefined)}
    >
      {children}
    </span>
  );
}

/** Lights, and is lit by, the variable of the same name. */
function Name({ name }: { name: string }) {
  const lit = usePointer(({ variable }) => variable === name);
  return (
    <span className={clsx('pf-name', { lit })} {...pointsAt(name)}>
      {name}
    </span>
  );
}

interface GridProps {
  mask: ShownMask;
  caption?: ReactNode;
  /** What a set bit shows. */
  mark(slot: number): string;
  /** What a clear bit shows. */
  blank?: string;
}

export function MaskGrid({ mask: { name, tone, isSet }, caption, mark, blank = '0' }: GridProps) {
  return (
    <div className={`pf-mask pf-${tone}`} data-grid={name}>
      {caption ?? <Name name={name} />}
      <div className="pf-grid">
        {SLOTS.map((slot) => (
          <Bit key={slot} slot={slot} set={isSet(slot)}>
            {isSet(slot) ? mark(slot) : isSet(slot) === undefined ? '' : blank}
          </Bit>
        ))}
      </div>
    </div>
  );
}

export function MaskDigits({ mask: { name, tone, value, isSet } }: { mask: ShownMask }) {
  return (
    <div className={`pf-digits pf-${tone}`} data-digits={name}>
      <Name name={name} />
      <span>
        {use(Bits).slotsByBit.map((slot) => (
          <Bit key={slot} slot={slot} set={isSet(slot)}>
            {isSet(slot) === undefined ? '·' : Number(isSet(slot))}
          </Bit>
        ))}
      </span>
      <b>{value === undefined ? '' : maskText(value)}</b>
    </div>
  );
}
