import { isPlain } from '../../../src/level/storage.ts';
import type { Feature } from '../../feature.ts';
import { useActive } from '../../state/documents.ts';
import { deferred } from '../../ui/deferred.tsx';

const PackedSize = deferred(() => import('./PackedSize.tsx'));

/** How large the level is in the game, where painting can change that. */
function StorageStatus() {
  const grid = useActive(({ level }) => level.grid);
  const id = useActive((doc) => doc.id);
  const storage = useActive(({ level }) => level.table);
  return grid && storage && !isPlain(storage) ? (
    <PackedSize key={id} {...{ grid, storage }} />
  ) : null;
}

export default { statusItems: [StorageStatus] } satisfies Feature;
