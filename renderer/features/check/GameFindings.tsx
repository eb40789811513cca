import { X } from 'lucide-react';
import { describeTally, tallyOf } from '../../../src/debug/finding.ts';
import { capitalised } from '../../../src/base/words.ts';
import { counted } from '../../../src/base/numbers.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { Button, CommandButton, IconButton } from '../../ui/buttons.tsx';
import { dropExploration, type Exploration, explorations, isOutdated } from './exploration.ts';
import { FaultList } from './FaultList.tsx';

const reveal = (section: HTMLElement | null) => void section?.scrollIntoView({ block: 'nearest' });
const drop = () => dropExploration(activeDoc()!);

function summaryOf({ report, faults, failure }: Exploration): string {
  if (!report || !faults) return `It was not explored: ${failure}`;
  const extent = report.complete ? 'explored to the end' : 'not explored to the end';
  return `${capitalised(describeTally(tallyOf(faults)))} in ${counted(report.reachable, 'position')}, ${extent}.`;
}

function Explored({ exploration }: { exploration: Exploration }) {
  const { report, faults } = exploration;
  const outdated = useActive((doc) => isOutdated(exploration, doc));
  return (
    <>
      <div className="row check-heading">
        <strong>The real game</strong>
        <span role="status" className={report ? undefined : 'warn'}>
          {summaryOf(exploration)}
          {report && outdated && <span className="warn"> The level has changed since.</span>}
        </span>
        <CommandButton command="check.game">Explore again</CommandButton>
        <IconButton label="Clear the real game's findings" icon={X} onClick={drop} />
      </div>
      {report?.notes.map((note) => (
        <p key={note} className="check-note warn">
          {note}
        </p>
      ))}
      {faults && faults.length > 0 && (
        <FaultList label="Findings in the real game" faults={faults} />
      )}
    </>
  );
}

/** What exploring the real game has found, above what the rules' check has. */
export function GameFindings() {
  const exploration = explorations.use((each) => each);
  if (!exploration) return null;
  const { running, reached } = exploration;
  return (
    <section ref={reveal} aria-label="The real game">
      {running ? (
        <div className="row check-heading check-progress">
          <strong>The real game</strong>
          {reached ? `${counted(reached.count, 'position')} so far` : 'Finding the player…'}
          <progress aria-label="Exploring" />
          <Button onClick={drop}>Cancel</Button>
        </div>
      ) : (
        <Explored exploration={exploration} />
      )}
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
