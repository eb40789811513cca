import { type ReactNode, useState } from 'react';
import type { View } from '../../../src/graphics/sheet-for.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { describeSize, PictureBox, ViewChoice } from '../../ui/Thumbnail.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { ProposalView } from '../../ui/proposal/ProposalView.tsx';
import { useProposal } from '../../ui/proposal/use-proposal.ts';
import { useOutcome } from '../../ui/use-outcome.ts';
import type { Imported } from '../files/api.ts';
import './import.css';

interface Props {
  title: string;
  /** Reads the level as the controls now have it. Undefined while there is nothing to read. */
  read(): Promise<Imported | undefined>;
  onOpen(imported?: Imported): void;
  children: ReactNode;
}

/** A live picture of what would be opened, beside the controls that decide it. */
export function ImportDialog({ title, read, onOpen, children }: Props) {
  const [view, setView] = useState<View>('art');
  const { value, problem, isCurrent } = useOutcome(read);
  const level = value?.level;
  const size = level && describeSize(level);
  const { proposed, accept } = useProposal(level, level?.kind);
  async function open() {
    const imported = (await read())!;
    // The dialog has shown the notes already.
    onOpen({ ...imported, level: accept(imported.level), notes: [] });
  }
  return (
    <Dialog
      title={title}
      width="large"
      submit={{ label: 'Open', disabled: isCurrent && !level, run: open }}
    >
      <div className="columns import">
        <div className="stack">
          {children}
          <Remarks problem={problem} notes={value?.notes} />
        </div>
        {proposed ? (
          <ProposalView {...{ proposed, view }} label={`Preview, ${size}`}>
            <div className="row">
              <span className="muted spacer">{size}</span>
              <ViewChoice value={view} onChange={setView} />
            </div>
          </ProposalView>
        ) : (
          <PictureBox empty="No preview" />
        )}
      </div>
    </Dialog>
  );
}
