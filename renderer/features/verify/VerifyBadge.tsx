import { Check, CircleX, TriangleAlert } from 'lucide-react';
import { hasFaults } from '../../../src/verify/report.ts';
import { useActive } from '../../state/documents.ts';
import { useVerification } from './state.ts';

const BADGES = {
  failed: ['warn', TriangleAlert],
  disagrees: ['bad', CircleX],
  agrees: ['good', Check],
} as const;

export function VerifyBadge() {
  const revision = useActive((doc) => doc.revision);
  const verdict = useVerification(({ result, progress, failure }) => {
    if (failure !== undefined) return 'failed';
    if (progress !== undefined || !result || result.revision !== revision) return undefined;
    return hasFaults(result.report) ? 'disagrees' : 'agrees';
  });
  if (!verdict) return null;
  const [tone, Icon] = BADGES[verdict];
  return (
    <span className={`badge ${tone}`} role="img" aria-label={verdict}>
      <Icon />
    </span>
  );
}
