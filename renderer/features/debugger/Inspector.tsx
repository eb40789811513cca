import { useActive } from '../../state/documents.ts';
import { debugKinds } from './kinds.ts';
import { Routine } from './Routine.tsx';
import { Variables } from './Variables.tsx';

/** One panel for all three, since a title for each would cost the routine four lines. */
export function Inspector() {
  const kind = useActive(({ level }) => debugKinds[level.kind]);
  return (
    <>
      <Routine />
      {kind && <kind.Panel />}
      <Variables />
    </>
  );
}
