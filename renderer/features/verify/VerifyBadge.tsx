import { Check, TriangleAlert, X } from 'lucide-react';
import { useActive } from '../../state/documents.ts';
import { useVerification } from './state.ts';

export function VerifyBadge() {
  const revision = useActive((doc) => doc.revision);
  const count = useVerification(({ result, progress }) =>
    progress === undefined && result?.revision === revision
      ? result!.report.disagreements + (result!.report.outsideReads?.length ?? 0)
      : undefined,
  );
  const failed = useVerification(({ failure }) => failure !== undefined);
  if (failed) return <TriangleAlert className="warn" role="img" aria-label="failed" />;
  if (count === undefined) return null;
  if (count === 0) return <Check className="good" role="img" aria-label="agrees" />;
  return (
    <span className="badge bad">
      <X /> {count.toLocaleString('en')}
    </span>
  );
}
