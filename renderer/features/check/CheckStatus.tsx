import { Check, CircleX, TriangleAlert } from 'lucide-react';
import { describeTally, type Tally, tallyOf } from '../../../src/debug/finding.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { Button } from '../../ui/buttons.tsx';
import { explorations } from './exploration.ts';
import { type LiveCheck, useCheck } from './live-check.ts';

/** The rules' faults and the real game's together. Undefined until either is known. */
function useTally(): Tally | undefined {
  const ofRules = useCheck((check) => check.tally);
  const faults = explorations.use((each) => each?.faults);
  if (!faults) return ofRules;
  const { errors, warnings } = tallyOf(faults);
  return { errors: errors + (ofRules?.errors ?? 0), warnings: warnings + (ofRules?.warnings ?? 0) };
}

export function FindingsBadge() {
  const tally = useTally();
  if (!tally) return null;
  const { errors, warnings } = tally;
  return (
    <span className="row" role="img" aria-label={describeTally(tally)}>
      {errors > 0 && (
        <span className="badge bad">
          <CircleX />
          {errors}
        </span>
      )}
      {warnings > 0 && (
        <span className="badge warn">
          <TriangleAlert />
          {warnings}
        </span>
      )}
      {errors + warnings === 0 && (
        <span className="badge good">
          <Check />
        </span>
      )}
    </span>
  );
}

function statusOf({ status, progress, failure }: LiveCheck, tally?: Tally): string {
  if (status === 'stopped') return 'off';
  if (progress !== undefined) return `${Math.floor(progress * 100)}%`;
  if (failure) return 'not made';
  return tally ? describeTally(tally) : 'running';
}

export function CheckStatus() {
  const tally = useTally();
  const status = useCheck((check) => statusOf(check, tally));
  return (
    <Button className="flat check-status" onClick={() => showBottomPanel('findings')}>
      Check: {status}
    </Button>
  );
}
