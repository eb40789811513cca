import { useSyncExternalStore } from 'react';
import { useActive } from '../state/documents.ts';
import { useWorkspace } from '../state/workspace.ts';

const SIZES = ['small', 'medium', 'large'] as const;
const FROM_WIDTH = [1200, 1700];

/** In pixels, for a small, a medium and a large window. */
type Lengths = Record<'left' | 'right' | 'bottom', [number, number, number]>;

/** At 1280x720 these leave a screen of 320x200 room to be shown at 200%, unless the game is beside it. */
const LENGTHS = {
  paint: { left: [216, 244, 260], right: [320, 350, 370], bottom: [160, 190, 280] },
  game: { left: [0, 0, 0], right: [316, 340, 410], bottom: [160, 190, 260] },
  maze: { left: [230, 272, 400], right: [316, 330, 480], bottom: [160, 176, 220] },
  playfield: { left: [230, 340, 440], right: [316, 450, 640], bottom: [160, 176, 220] },
} satisfies Record<string, Lengths>;

function onResize(notify: () => void): () => void {
  addEventListener('resize', notify);
  return () => removeEventListener('resize', notify);
}

/** As an index into `SIZES`. */
const windowSize = () => FROM_WIDTH.filter((width) => innerWidth >= width).length;

/** The docks' sizes for the work in hand. What the user makes of them is remembered under `name`. */
export function useArrangement() {
  const size = useSyncExternalStore(onResize, windowSize);
  const mode = useWorkspace((workspace) => workspace.mode);
  const kind = useActive(({ level }) => level.kind) ?? 'maze';
  const work = mode === 'debug' ? kind : mode;
  const { left, right, bottom } = LENGTHS[work];
  return {
    name: `${work}-${SIZES[size]}`,
    left: left[size],
    right: right[size],
    bottom: bottom[size],
  };
}
