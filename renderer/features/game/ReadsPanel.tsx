import { clsx } from 'clsx';
import { memo } from 'react';
import type { ReadGroup } from '../../../src/game/inspection.ts';
import { describePlace } from '../../../src/game/names.ts';
import { describeCell, describeValue, groupOf } from '../../../src/game/read.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { paused } from './debuggee.ts';
import { activeRun } from './runs.ts';
import { getGame, readInHand, useGame } from './state.ts';

/** More cannot be read as they fly by. */
const MOST_IN_PLAY = 12;
const MANY_GROUPS = 4;

const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: 'nearest' });
const pointAt = (pointed?: number) => activeRun()?.update({ pointed });

interface RowProps {
  index: number;
  value: string;
  cell: string;
  place: string;
  group: string;
  inHand: boolean;
  toCome: boolean;
  isOutside: boolean;
}

const Row = memo(function Row(props: RowProps) {
  const { index, value, cell, place, group, inHand, toCome, isOutside } = props;
  return (
    <li ref={inHand ? reveal : undefined}>
      <button
        type="button"
        className={clsx('game-read', { muted: toCome })}
        aria-current={inHand}
        onClick={() => paused()?.send('seek', getGame()!.listed!.frame, index)}
        onPointerEnter={() => pointAt(index)}
        onPointerLeave={() => pointAt(undefined)}
      >
        <b>{index + 1}</b>
        <code className="ellipsis">{value}</code>
        <span className={clsx('ellipsis', { bad: isOutside })}>{cell}</span>
        <span className="ellipsis" title={group}>
          {place}
        </span>
      </button>
    </li>
  );
});

function Reads() {
  const listed = useGame((state) => state.listed);
  const playing = useGame((state) => state.playing);
  if (!listed) return <p className="empty">Each read of the level is listed once the game runs.</p>;
  if (listed.reads.length === 0) {
    const hidden = listed.groups.length > 0 ? ' that is not hidden' : '';
    return (
      <p className="empty">
        This frame makes no read of the table, a copy of it or the screen{hidden}.
      </p>
    );
  }
  const inHand = listed.betweenFrames ? -1 : readInHand(listed);
  return (
    <ol aria-label="Reads of this frame">
      {listed.reads.slice(0, playing ? MOST_IN_PLAY : undefined).map((read, index) => (
        <Row
          key={index}
          index={index}
          value={describeValue(read)}
          cell={describeCell(read)}
          place={[read.place && describePlace(read.place), read.routine]
            .filter(Boolean)
            .join(' · ')}
          group={groupOf(read)}
          inHand={index === inHand}
          toCome={read.cycle > listed.cycle}
          isOutside={read.of === 'outside'}
        />
      ))}
    </ol>
  );
}

function Groups() {
  const groups = useGame((state) => state.listed?.groups) ?? [];
  const chosen = useGame((state) => state.choices.shown) ?? {};
  const isShown = ({ name, shown }: ReadGroup) => chosen[name] ?? shown;
  const show = (some: ReadGroup[], shown: boolean) =>
    activeRun()?.choose({
      shown: { ...chosen, ...Object.fromEntries(some.map(({ name }) => [name, shown])) },
    });
  if (groups.length === 0) return null;
  return (
    <div className="game-groups" role="group" aria-label="Routines whose reads are shown">
      <p className="hint">Show the reads of</p>
      {groups.length > MANY_GROUPS && (
        <Checkbox
          label="All"
          checked={groups.some(isShown)}
          onChange={(checked) => show(groups, checked)}
        />
      )}
      {groups.map((group) => (
        <div key={group.name} className="row">
          <Checkbox
            label={group.name}
            checked={isShown(group)}
            onChange={(checked) => show([group], checked)}
          />
          <span className="muted">{group.drawing ? 'drawing' : group.count}</span>
        </div>
      ))}
    </div>
  );
}

export function ReadsPanel() {
  return (
    <div className="game-reads">
      <div>
        <Reads />
      </div>
      <Groups />
    </div>
  );
}

export function ReadsBadge() {
  const count = useGame((state) => (state.playing ? undefined : state.listed?.reads.length));
  return count ? <span className="badge">{count}</span> : null;
}
