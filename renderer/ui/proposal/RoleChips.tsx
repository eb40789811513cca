import { useMemo } from 'react';
import { hex } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import { tileBitmap } from '../../../src/graphics/sheet.ts';
import { countBytes } from '../../../src/level/grid.ts';
import { KIND_TRAITS } from '../../../src/level/kinds.ts';
import { withNextRole } from '../../../src/level/propose/corrections.ts';
import { BitmapView } from '../Thumbnail.tsx';
import { Button } from '../buttons.tsx';
import type { Proposed } from './use-proposal.ts';

/** The rarer values are corrected by a click in the picture. */
const MOST_SHOWN = 64;
const PICTURE_SIDE = 16;

/** Each value in use with its role, the commonest first. */
export function RoleChips({ level, proposal, correct }: Proposed) {
  const counts = useMemo(() => countBytes(level.grid), [level.grid]);
  const values = [...proposal.roles.keys()].sort((a, b) => counts[b] - counts[a]);
  const isText = values.every((value) => value >= 0x20 && value < 0x7f);
  const sheet = sheetFor(level, 'art');
  function roleName(value: number): string {
    if (value === proposal.empty) return 'empty';
    const role = proposal.roles.get(value)!;
    return role === 'wall' ? KIND_TRAITS[level.kind].words.wall : role;
  }
  return (
    <div className="proposal-roles" role="group" aria-label="Roles">
      {values.slice(0, MOST_SHOWN).map((value) => (
        <Button
          key={value}
          data-choice={proposal.roles.get(value)}
          title={counted(counts[value], 'cell')}
          onClick={() => correct(withNextRole(level, proposal, value))}
        >
          <BitmapView
            bitmap={tileBitmap(sheet, value)}
            zoom={PICTURE_SIDE / Math.max(sheet.width, sheet.height)}
          />
          <span className="mono">{isText ? `'${String.fromCharCode(value)}'` : hex(value)}</span>{' '}
          <span className="proposal-role">{roleName(value)}</span>
        </Button>
      ))}
      {values.length > MOST_SHOWN && (
        <span className="hint">and {values.length - MOST_SHOWN} more</span>
      )}
    </div>
  );
}
