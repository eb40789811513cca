import { RotateCw } from 'lucide-react';
import { maskText } from '../../../src/level/playfield-rules.ts';
import { describeCell } from '../../../src/playfield/collide.ts';
import { bitOf, cellOf, slotOf, SLOTS } from '../../../src/playfield/masks.ts';
import { pointAt, usePointer } from '../../state/pointer.ts';
import { Button, Tip } from '../../ui/buttons.tsx';
import { NumberInput } from '../../ui/fields.tsx';
import { ClearView, LockView, TestView } from './PhaseViews.tsx';
import { PieceChips } from './PieceChips.tsx';
import { Bits } from './bits.tsx';
import { OUTSIDE, placePiece, shownPose } from './play.ts';
import { slotAfterKey } from './slot-keys.ts';
import { type PlayfieldSession, usePlayfieldSession } from './state.ts';
import './masks.css';

const VIEWS = {
  move: TestView,
  scan: TestView,
  result: TestView,
  lock: LockView,
  clear: ClearView,
};

function PoseFields({ session }: { session: PlayfieldSession }) {
  const { grid } = session.level;
  const pose = shownPose(session);
  const axes = [
    ['x', grid.width],
    ['y', grid.height],
  ] as const;
  return (
    <div className="row pf-pose">
      <PieceChips
        level={session.level}
        chosen={pose.piece}
        onChoose={({ name }) => void placePiece({ piece: name })}
      />
      <Tip text="Next rotation, even if it collides">
        <Button
          icon={RotateCw}
          aria-label={`Rotation ${pose.rotation}`}
          onClick={() => void placePiece({ rotation: (pose.rotation + 1) % 4 })}
        >
          {pose.rotation}
        </Button>
      </Tip>
      {axes.map(([axis, size]) => (
        <label key={axis} className="mono">
          {axis}
          <NumberInput
            aria-label={`Piece ${axis}`}
            value={pose[axis]}
            min={-OUTSIDE}
            max={size + OUTSIDE}
            onChange={(value) => void placePiece({ [axis]: value })}
          />
        </label>
      ))}
    </div>
  );
}

function Legend({ session, pointed }: { session: PlayfieldSession; pointed?: number }) {
  const { rules } = session.level;
  const { field, pose, phase } = session.step.detail;
  if (pointed !== undefined) {
    const bit = maskText(bitOf(rules, pointed));
    return `Bit ${bit}: ${describeCell(field, cellOf(rules, pose, pointed))}`;
  }
  if (phase === 'clear') return 'A full row outside these four stays.';
  if (phase === 'lock') return null;
  return ['wall', 'floor', ...(rules.ceiling ? ['ceiling'] : []), 'block'].map((cause) => (
    <span key={cause}>
      <b>{cause[0].toUpperCase()}</b> {cause}
    </span>
  ));
}

function Masks({ session }: { session: PlayfieldSession }) {
  const { rules } = session.level;
  const detail = session.step.detail;
  const { pose, cursor, phase } = detail;
  const pointed = usePointer(({ hover }) => hover && slotOf(rules, pose, hover));
  const point = (slot?: number) =>
    pointAt(slot === undefined ? undefined : cellOf(rules, pose, slot));
  const slotsByBit = SLOTS.toSorted((a, b) => bitOf(rules, b) - bitOf(rules, a));
  const inHand = cursor && slotOf(rules, pose, cursor);
  const View = VIEWS[phase];
  return (
    <div
      className="pf-masks"
      role="group"
      aria-label="Masks. The arrow keys point at a bit."
      tabIndex={0}
      onKeyDown={(event) => {
        const slot = slotAfterKey(event, pointed ?? 0);
        if (slot !== undefined) point(slot);
      }}
      // A click takes no focus, so that the arrows still belong to the game.
      onMouseDown={(event) => event.preventDefault()}
      onFocus={() => point(0)}
      onBlur={() => point()}
    >
      <Bits value={{ slotsByBit, inHand, pointed, point }}>
        <View rules={rules} detail={detail} values={session.values} />
      </Bits>
      <p className="pf-legend hint" role="status">
        <Legend session={session} pointed={pointed} />
      </p>
    </div>
  );
}

export function MaskPanel() {
  const session = usePlayfieldSession();
  return (
    session && (
      <div className="pf-panel">
        <PoseFields session={session} />
        <Masks session={session} />
      </div>
    )
  );
}
