import { useEffect, useState } from 'react';
import type { CChoices, CTarget } from '../../../src/host/verify/c/verify-c.ts';
import { messageOf } from '../../../src/base/errors.ts';
import { host } from '../../host.ts';
import type { Doc } from '../../state/documents.ts';
import { resolveNamed } from '../files/api.ts';

export type CSettings = Omit<CTarget, 'program'>;

const NOTHING = { functions: [], numbers: [], tables: [], files: [], names: {} };

/** What a C file offers, given what is chosen so far. The last answer stands until the next comes. */
export function useCChoices(
  { path, level: { kind } }: Doc,
  program: string | undefined,
  chosen: CSettings,
) {
  const [last, setLast] = useState<{ program: string; chosen: CSettings; choices: CChoices }>();
  useEffect(() => {
    if (!program) return;
    let isWanted = true;
    // A file that was chosen another day must be granted again.
    void resolveNamed(path, program, 'read')
      .then(() => host.verify.choices(kind, { ...chosen, program }))
      .catch((error: unknown) => ({ ...NOTHING, failure: messageOf(error) }))
      .then((choices) => isWanted && setLast({ program, chosen, choices }));
    return () => void (isWanted = false);
  }, [path, kind, program, chosen]);
  if (!last || last.program !== program) return undefined;
  return { ...last.choices, isCurrent: last.chosen === chosen };
}
