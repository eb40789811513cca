import { basename } from 'pathe';
import { InputError, withoutFlags } from '../../../src/base/errors.ts';
import { capitalised } from '../../../src/base/words.ts';

/** Why a game could not be built or played. A file is named without its folder. */
export function FailureText({ failure }: { failure: Error }) {
  const { file, line } = failure instanceof InputError ? failure.place : {};
  const reason = withoutFlags(failure instanceof InputError ? failure.reason : failure.message);
  if (!file) return <p className="prose">{reason.replace(/^[a-z]+ /, capitalised)}</p>;
  return (
    <p className="prose">
      <b title={file}>{[basename(file), line].filter(Boolean).join(':')}: </b>
      {reason}
    </p>
  );
}
