import { Check, CircleX, TriangleAlert } from 'lucide-react';
import { describeTally, tallyOf } from '../../../src/debug/finding.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { Button } from '../../ui/buttons.tsx';
import { explorations } from './exploration.ts';
import { type LiveCheck, useCheck } from './live-check.ts';

export function FindingsBadge() {
  const tally = useCheck((check) => check.tally);
  const inGame = tallyOf(explorations.use((each) => each?.faults) ?? []);
  if (!tally) return null;
  const [errors, warnings] = [tally.errors + inGame.errors, tally.warnings + inGame.warnings];
  const label = describeTally({ errors, warnings });
  return (
    <span className="row" role="img" aria-label={label}>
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

function statusOf({ status, progress, tally, failure }: LiveCheck): string {
  if (status === 'stopped') return 'off';
  if (progress !== undefined) return `${Math.floor(progress * 100)}%`;
  if (failure) return 'not made';
  return tally ? describeTally(tally) : 'running';
}

export function CheckStatus() {
  return (
    <Button className="flat check-status" onClick={() => showBottomPanel('findings')}>
      Check: {useCheck(statusOf)}
    </Button>
  );
}
