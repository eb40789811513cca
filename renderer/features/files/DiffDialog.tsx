import { structuredPatch } from 'diff';
import { basename } from 'pathe';
import { counted } from '../../../src/base/words.ts';
import type { InputFile, WriteResult } from '../../../src/formats/format.ts';
import { decodeText } from '../../../src/formats/text.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import './diff.css';

const MOST_LINES = 600;
const LONGEST_LINE = 2000;
const KINDS: Record<string, string> = { '+': 'added', '-': 'removed' };

interface DiffLine {
  /** `+`, `-` or a space. */
  sign: string;
  number: number;
  text: string;
  startsHunk: boolean;
}

function diffLines(before: Uint8Array, after: Uint8Array): DiffLine[] | undefined {
  const [old, now] = [before, after].map((bytes) => decodeText(bytes).replace(/\r\n?/g, '\n'));
  return structuredPatch('', '', old, now, '', '', { context: 2, timeout: 2000 })?.hunks.flatMap(
    ({ oldStart, newStart, lines }) =>
      lines
        .filter(([sign]) => sign !== '\\')
        .map((line, index) => {
          const [sign] = line;
          const number = sign === '-' ? oldStart : newStart;
          if (sign !== '+') oldStart++;
          if (sign !== '-') newStart++;
          return { sign, number, text: line.slice(1, LONGEST_LINE), startsHunk: index === 0 };
        }),
  );
}

/** Shows what a save would do to a source file. False if the user would rather not. */
export async function reviewChange(
  file: InputFile,
  { bytes, notes }: WriteResult,
): Promise<boolean> {
  const lines = diffLines(file.bytes, bytes);
  const hidden = (lines?.length ?? 0) - MOST_LINES;
  const agreed = await openDialog<boolean>((close) => (
    <Dialog
      title={`Write this into ${basename(file.name)}?`}
      width={900}
      submit={{ label: 'Write', run: () => close(true) }}
    >
      <Remarks notes={lines ? notes : [...notes, 'the change is too large to show']} />
      <div
        className="source-diff mono"
        role="region"
        aria-label="Changes"
        tabIndex={0}
        onKeyDown={({ key }) => key === 'Enter' && close(true)}
      >
        {lines?.slice(0, MOST_LINES).map(({ sign, number, text, startsHunk }, index) => (
          <div key={index} className={KINDS[sign]} data-starts-hunk={startsHunk || undefined}>
            <span className="source-diff-number">{number}</span>
            {sign} {text}
          </div>
        ))}
      </div>
      {hidden > 0 && <p className="hint">And {counted(hidden, 'more line')}.</p>}
    </Dialog>
  ));
  return agreed === true;
}
