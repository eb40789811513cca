import { drawPlacements } from '../../../src/overlays/playfield-placements.ts';
import { drawWell, wellCells } from '../../../src/overlays/playfield-well.ts';
import { drawPlayfieldStep } from '../../../src/overlays/playfield.ts';
import type { Overlay } from '../../feature.ts';
import { usePointer } from '../../state/pointer.ts';
import { fallenRows } from './fallen-rows.ts';
import { placementAt, placementsOf, showsPlacements } from './placements.ts';
import { playedGrid } from './play.ts';
import { getPlayfieldSession, playfieldOf, usePlayfieldDisplay } from './state.ts';

export const OVERLAYS: Overlay[] = [
  {
    kind: 'playfield',
    order: 1,
    extent: ({ grid }) => wellCells(grid),
    shownGrid: playedGrid,
    levelRows: fallenRows,
    draw: (painter, doc) => drawWell(painter, playfieldOf(doc)),
  },
  {
    kind: 'playfield',
    order: 20,
    draw(painter, doc) {
      const list = showsPlacements() && placementsOf(doc).list;
      const phase = getPlayfieldSession()?.step.detail.phase;
      // While a piece locks, the field in view is no longer the one that they were found on.
      if (!list || phase === 'lock' || phase === 'clear') return;
      const { x, y } = usePointer.getState().hover ?? {};
      const { pointed } = usePlayfieldDisplay.getState();
      const under = x === undefined || y === undefined ? undefined : placementAt(doc, { x, y });
      const lit = pointed && pointed.piece === list[0]?.piece ? pointed : under;
      drawPlacements(painter, list, lit);
    },
  },
  {
    kind: 'playfield',
    mode: 'debug',
    order: 50,
    draw(painter) {
      const session = getPlayfieldSession();
      if (session)
        drawPlayfieldStep(
          painter,
          session.level,
          session.step.detail,
          usePlayfieldDisplay.getState().showGhost,
        );
    },
  },
];
