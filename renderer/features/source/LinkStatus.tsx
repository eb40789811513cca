import { clsx } from 'clsx';
import { Link, TriangleAlert } from 'lucide-react';
import { counted } from '../../../src/level/numbers.ts';
import { runCommand } from '../../commands.ts';
import { useActive } from '../../state/documents.ts';
import { useLinkTrouble } from './watch-links.ts';

export function LinkStatus() {
  const id = useActive((doc) => doc.id);
  const links = useActive((doc) => doc.level.links);
  const trouble = useLinkTrouble((troubles) => (id === undefined ? undefined : troubles[id]));
  if (!links?.length) return null;
  return (
    <button
      type="button"
      id="link-status"
      className={clsx('badge', trouble && 'warn')}
      onClick={() => void runCommand('source.links')}
    >
      {trouble ? <TriangleAlert /> : <Link />}
      {trouble ?? (links.length === 1 ? links[0].label : counted(links.length, 'table'))}
    </button>
  );
}
