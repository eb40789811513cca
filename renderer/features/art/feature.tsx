import { BrickWall, Image, ImageDown, RefreshCw, ScanSearch, Smile } from 'lucide-react';
import { picturesAt } from '../../../src/formats/art/art-file.ts';
import type { InputFile } from '../../../src/formats/format.ts';
import type { Feature } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { chooseFileToOpen, readFile, registerImporter } from '../files/api.ts';
import { ArtBadge, ArtPanel } from './ArtPanel.tsx';
import { type ArtPart, chooseArtFile, PNG_FILTERS } from './art-files.ts';
import { followArt, hasArt, reloadArt } from './follow-art.ts';

const ArtDialog = deferred(() => import('./ArtDialog.tsx'));
const PictureDialog = deferred(() => import('./PictureDialog.tsx'));
const SliceDialog = deferred(() => import('./SliceDialog.tsx'));
const WallsDialog = deferred(() => import('./WallsDialog.tsx'));

async function editArt(doc: Doc, part: ArtPart): Promise<void> {
  const known = doc.level.art[part];
  const path =
    known?.path ?? (await chooseArtFile(doc, `Load ${part} from a PNG, a raw file or source`));
  if (!path) return;
  await openDialog((close) => (
    <ArtDialog {...{ doc, part, close }} initial={known ?? picturesAt(path)} />
  ));
}

function slice(file: InputFile): Promise<undefined> {
  return openDialog<undefined>((close) => <SliceDialog {...{ file, close }} />);
}

async function sliceScreenshot(): Promise<void> {
  const title = 'Choose a screenshot or a mock-up';
  const path = await chooseFileToOpen({ title, filters: PNG_FILTERS, standalone: true });
  if (path) await slice(await readFile(path));
}

export default {
  start() {
    followArt();
    registerImporter(['png'], slice);
  },
  commands: [
    {
      id: 'art.slice',
      label: 'New level from a screenshot…',
      menu: 'File',
      order: 8,
      icon: ScanSearch,
      standalone: true,
      run: sliceScreenshot,
    },
    {
      id: 'picture.export',
      label: 'Export a picture…',
      menu: 'File',
      order: 35,
      icon: ImageDown,
      run: (doc) => openDialog((close) => <PictureDialog {...{ doc, close }} />),
    },
    {
      id: 'art.tiles',
      label: 'Tile art…',
      menu: 'Level',
      order: 20,
      icon: Image,
      keywords: ['metatiles', 'chr', 'palette'],
      run: (doc) => editArt(doc, 'tiles'),
    },
    {
      id: 'art.sprite',
      label: 'Sprite art…',
      menu: 'Level',
      order: 21,
      icon: Smile,
      kind: 'maze',
      run: (doc) => editArt(doc, 'sprite'),
    },
    {
      id: 'art.walls',
      label: 'Walls from a table…',
      menu: 'Level',
      order: 22,
      icon: BrickWall,
      kind: 'maze',
      keywords: ['solid', 'collision'],
      run: (doc) => openDialog((close) => <WallsDialog {...{ doc, close }} />),
    },
    {
      id: 'art.reload',
      label: 'Reload art',
      menu: 'Level',
      order: 23,
      icon: RefreshCw,
      enabled: ({ level }) => hasArt(level),
      run: reloadArt,
    },
  ],
  panels: [
    {
      id: 'art',
      title: 'Art',
      dock: 'right',
      mode: 'paint',
      order: 80,
      Component: ArtPanel,
      Badge: ArtBadge,
    },
  ],
} satisfies Feature;
