import { Info, X } from 'lucide-react';
import { withoutFlags } from '../../../src/base/errors.ts';
import { capitalised, counted } from '../../../src/base/words.ts';
import { describeTally, tallyOf } from '../../../src/debug/finding.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { Button, CommandButton, IconButton } from '../../ui/buttons.tsx';
import { FaultList } from './FaultList.tsx';
import { dropExploration, type Exploration, explorations, isOutdated } from './exploration.ts';

const reveal = (section: HTMLElement | null) => void section?.scrollIntoView({ block: 'nearest' });
const drop = () => dropExploration(activeDoc()!);

function summaryOf({ report, faults, failure }: Exploration): string {
  if (!report || !faults) return `It was not explored: ${withoutFlags(failure!)}`;
  const extent = report.complete ? 'explored to the end' : 'not explored to the end';
  return `${capitalised(describeTally(tallyOf(faults)))} in ${counted(report.reachable, 'position')}, ${extent}.`;
}

function progressOf({ reached, replays }: Exploration): string {
  if (replays) return `Replaying suspected faults: ${replays.done} of ${replays.total}`;
  return reached ? `${counted(reached.count, 'position')} so far` : 'Starting the game…';
}

function Progress({ exploration }: { exploration: Exploration }) {
  const { done, total } = exploration.replays ?? {};
  return (
    <>
      {progressOf(exploration)}
      <progress aria-label="Exploring" value={done} max={total} />
      <Button onClick={drop}>Cancel</Button>
    </>
  );
}

function Summary({ exploration }: { exploration: Exploration }) {
  const { report } = exploration;
  const outdated = useActive((doc) => isOutdated(exploration, doc));
  return (
    <>
      <span role="status" className={report ? undefined : 'warn'}>
        {summaryOf(exploration)}
        {report && outdated && <span className="warn"> The level has changed since.</span>}
      </span>
      <CommandButton command="check.game">Explore again</CommandButton>
      <IconButton label="Clear the real game's findings" icon={X} onClick={drop} />
    </>
  );
}

/** What exploring the real game has found, above what the rules' check has. */
export function GameFindings() {
  const exploration = explorations.use((each) => each);
  if (!exploration) return null;
  const { running, faults = [], report } = exploration;
  const Status = running ? Progress : Summary;
  return (
    <section ref={reveal} aria-label="The real game">
      <div className="row check-heading">
        <strong>The real game</strong>
        <Status exploration={exploration} />
      </div>
      {faults.length > 0 && <FaultList label="Findings in the real game" faults={faults} />}
      {report?.notes.map((note) => (
        <p key={note} className="check-note muted">
          <Info role="img" aria-label="Note" />
          {withoutFlags(note)}
        </p>
      ))}
      <div className="row check-heading">
        <strong>The rules</strong>
      </div>
    </section>
  );
}

/** Stays in view under the rules' findings, for a level that has a game. */
export function OfferToExplore() {
  const isExplored = explorations.use(Boolean);
  const hasGame = useActive(
    ({ level }) => level.kind === 'maze' && (level.links.length > 0 || level.game !== undefined),
  );
  if (isExplored || !hasGame) return null;
  return (
    <p className="row check-offer">
      <CommandButton command="check.game">Explore the real game</CommandButton>
      <span className="hint">It tries every key in your own code, and goes by no rules.</span>
    </p>
  );
}
