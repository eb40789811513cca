import { clsx } from 'clsx';
import { Link, TriangleAlert } from 'lucide-react';
import { counted } from '../../../src/base/words.ts';
import { shortNameOf } from '../../../src/level/links.ts';
import { runCommand } from '../../commands.ts';
import { useActive } from '../../state/documents.ts';

export function LinkStatus() {
  const links = useActive(({ open, level }) => (open.isBare ? undefined : level.links));
  const trouble = useActive((doc) => doc.trouble);
  if (!links?.length && !trouble) return null;
  return (
    <button
      type="button"
      id="link-status"
      className={clsx('badge', trouble && 'warn')}
      onClick={() => void runCommand('source.links')}
    >
      {trouble ? <TriangleAlert /> : <Link />}
      {trouble ?? (links!.length === 1 ? shortNameOf(links![0]) : counted(links!.length, 'table'))}
    </button>
  );
}
