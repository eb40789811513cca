import { useCallback } from 'react';
import { messageOf } from '../../../src/base/errors.ts';
import type { CChoices, CTarget } from '../../../src/host/verify/c/verify-c.ts';
import { host } from '../../host.ts';
import type { Doc } from '../../state/documents.ts';
import { useOutcome } from '../../ui/use-outcome.ts';
import { resolveNamed } from '../files/api.ts';

export type CSettings = Omit<CTarget, 'program'>;

const NOTHING = { functions: [], numbers: [], tables: [], files: [], names: {} };

/** What a C file offers, given what is chosen so far. The last answer stands until the next comes. */
export function useCChoices(
  { path, level: { kind } }: Doc,
  program: string | undefined,
  chosen: CSettings,
) {
  const ask = useCallback(async () => {
    if (!program) return undefined;
    // A file that was chosen another day must be granted again.
    const choices: CChoices = await resolveNamed(path, program, 'read')
      .then(() => host.verify.choices(kind, { ...chosen, program }))
      .catch((error: unknown) => ({ ...NOTHING, failure: messageOf(error) }));
    return { program, choices };
  }, [path, kind, program, chosen]);
  const { value, isCurrent } = useOutcome(ask);
  return value && value.program === program ? { ...value.choices, isCurrent } : undefined;
}
