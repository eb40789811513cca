import { withNewWalls } from '../../../src/formats/art/fit-art.ts';
import type { Doc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { WallFields } from './WallFields.tsx';
import { useDraft } from './use-draft.ts';

const TITLE = 'Walls from a table';

export default function WallsDialog({ doc, close }: { doc: Doc; close(): void }) {
  const { art, change, load, preview, notes } = useDraft(doc, {});
  const walls = preview?.loadedArt?.walls;
  async function apply() {
    const { level } = await load();
    const { rules, tileSet } = level.loadedArt?.walls ? withNewWalls(level) : level;
    changeLevel(doc, TITLE, { art, rules, tileSet } as Partial<typeof level>);
    close();
  }
  return (
    <Dialog
      title={TITLE}
      width={480}
      submit={{ label: 'Use these walls', disabled: art.wallTable && !walls, run: apply }}
    >
      <p className="hint">
        A table such as is_solid has an entry for each value, which is not 0 for a wall. The walls
        follow it when it changes.
      </p>
      <WallFields {...{ doc, art }} onChange={change} />
      <Thumbnail
        level={preview ?? doc.level}
        width={444}
        height={260}
        view="solid"
        label="The walls"
      />
      <p role="status" className="muted ellipsis">
        {walls && `Walls: ${walls.join(', ') || 'none'}`}
      </p>
      <Remarks notes={notes} />
    </Dialog>
  );
}
