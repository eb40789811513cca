import { clsx } from 'clsx';
import { hex } from '../../../src/base/numbers.ts';
import { actorNames, rulesOfActor } from '../../../src/maze/actors.ts';
import type { MazeDetail, ProbeReading } from '../../../src/maze/tracer.ts';
import { type CodeNames, namesOf } from '../../../src/maze/wording.ts';
import { pointAt } from '../../state/pointer.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import { PairInputs, Select } from '../../ui/fields.tsx';
import { pointsAt, setStart } from '../debugger/api.ts';
import { CloseUp } from './CloseUp.tsx';
import { COORDINATE } from './fields.tsx';
import { placeSprite, useMazeSession } from './session.ts';

/** In characters. */
const ONE_LINE = 39;

function toneOf({ status, fault }: ProbeReading) {
  return status === 'wall' ? 'bad' : status === 'open' && (fault ? 'warn' : 'good');
}

function resultOf({ value, status, offLimits }: ProbeReading, names: CodeNames): string {
  if (value === undefined) return '';
  const verdict = `${status === 'wall' ? 'a' : 'no'} wall`;
  if (offLimits) return `off ${names.field}, ${verdict}`;
  return value === null ? names.outside : `${hex(value)}, ${verdict}`;
}

/** The offset of the probe in hand, or of the last one made, with the real numbers in it. */
function Sum({ detail: { probes, current }, names }: { detail: MazeDetail; names: CodeNames }) {
  const index = current ?? probes.findLastIndex(({ value }) => value !== undefined);
  const probe: ProbeReading | undefined = probes[index];
  return (
    <div
      className="maze-sum"
      onPointerEnter={() => pointAt(probe?.cell)}
      onPointerLeave={() => pointAt(undefined)}
    >
      <div className="row">
        <span className="muted">
          <span {...pointsAt(names.offset)}>{names.offset}</span>
          {probe && ` of ${names.unit}${index}`}
        </span>
        <span className="spacer" />
        {probe && <span className={clsx(toneOf(probe))}>{resultOf(probe, names)}</span>}
      </div>
      <output
        aria-live="off"
        aria-label="The sum"
        className={clsx(probe?.sum ? probe.sum.length > ONE_LINE && 'long' : 'muted')}
      >
        {probe?.sum ?? (probe?.offLimits ? 'not needed' : 'not worked out yet')}
      </output>
    </div>
  );
}

export function StepPanel() {
  const session = useMazeSession();
  if (!session) return null;
  const { rules } = session.level;
  const { detail } = session.step;
  const chooseActor = (actor: string) => {
    const [x, y] = rulesOfActor(rules, actor).start;
    setStart(actor === rules.player ? undefined : { x, y, actor });
  };
  return (
    <div className="maze-step">
      <CloseUp />
      <div className="row">
        {rules.actors.length === 0 ? (
          <span className="muted spacer">Position</span>
        ) : (
          <Select
            aria-label="Actor"
            value={detail.actor}
            options={actorNames(rules).map((name) => [name, name] as const)}
            onChange={chooseActor}
          />
        )}
        <PairInputs
          label="Position"
          value={[detail.position.x, detail.position.y]}
          {...COORDINATE}
          onChange={([x, y]) => placeSprite({ x, y })}
        />
        <CommandButton command="maze.backToStart" />
        <CommandButton command="maze.startHere" />
      </div>
      <Sum detail={detail} names={namesOf(rules)} />
    </div>
  );
}
