import { GraduationCap, Grip } from 'lucide-react';
import { counted } from '../../../src/base/words.ts';
import { learnWallPieces } from '../../../src/draw/learn-walls.ts';
import { fillWithPellets } from '../../../src/draw/pellets.ts';
import { clipped } from '../../../src/draw/writers.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import { defaultTileSet } from '../../../src/level/tile-roles.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import type { MazeReport } from '../../../src/maze/check/check-maze.ts';
import type { Command } from '../../feature.ts';
import { activeDoc, type Doc, getDoc, useDocuments } from '../../state/documents.ts';
import { changeLevel, editCells } from '../../state/edits.ts';
import { ask } from '../../ui/dialogs.tsx';
import { notify } from '../../ui/notices.ts';
import { finishedReport } from '../check/api.ts';
import { selectionOf } from './selection.ts';

async function learn(doc: Doc): Promise<void> {
  const others = useDocuments
    .getState()
    .docs.filter((each) => each !== doc && each.level.kind === doc.level.kind);
  const mazes = [doc, ...others];
  const names = mazes.map(({ name }, index) => `${index + 1}. ${name}`);
  const question = 'Which of the open mazes is finished, and drawn with your tiles?';
  const name = others.length > 0 ? await ask('Learn wall pieces', question, names) : names[0];
  if (!name) return;
  const teacher = requireKind(mazes[names.indexOf(name)].level, 'maze');
  const wallPieces = learnWallPieces(teacher);
  // The pieces are no use unless this level takes them for walls too.
  const { walls, pickups, empty } = teacher.rules;
  changeLevel(doc, 'Learn wall pieces', {
    tileSet: tileSetOf(teacher).choice,
    wallPieces,
    rules: { ...requireKind(doc.level, 'maze').rules, walls, pickups, empty },
  });
  notify(
    `The wall and corridor brushes now know ${counted(Object.keys(wallPieces).length - 1, 'shape')} of wall.`,
  );
}

/** The check has found the corridors already, or is finding them off the page's thread. */
async function fillCorridors(asked: Doc): Promise<void> {
  const report = await finishedReport<MazeReport>(asked);
  const doc = getDoc(asked.id);
  if (!report || !doc) return notify('No pellets were put in.', 'note');
  const level = requireKind(doc.level, 'maze');
  editCells(doc, 'Pellets', (writer) =>
    fillWithPellets(clipped(writer, selectionOf(doc)), level, report.area),
  );
}

function switchTileSet(doc: Doc): void {
  if (tileSetOf(doc.level).isDefault) changeLevel(doc, 'Own tile set', { tileSet: 'own' });
  else changeLevel(doc, 'Default tile set', defaultTileSet(requireKind(doc.level, 'maze')));
}

export const MAZE_COMMANDS: Command[] = [
  {
    id: 'level.pellets',
    label: 'Fill corridors with pellets',
    menu: 'Level',
    order: 10,
    kind: 'maze',
    keys: ['Shift+f'],
    icon: Grip,
    run: fillCorridors,
  },
  {
    id: 'level.learnWalls',
    label: 'Learn wall pieces from a maze',
    menu: 'Level',
    order: 11,
    kind: 'maze',
    icon: GraduationCap,
    run: learn,
  },
  {
    id: 'level.forgetWalls',
    label: 'Forget the learned wall pieces',
    menu: 'Level',
    order: 12,
    kind: 'maze',
    enabled: ({ level }) => level.wallPieces !== undefined,
    run: (doc) => changeLevel(doc, 'Forget wall pieces', { wallPieces: undefined }),
  },
  {
    id: 'level.defaultTiles',
    label: 'Use the default tile set',
    menu: 'Level',
    order: 13,
    kind: 'maze',
    checked() {
      const level = activeDoc()?.level;
      return level !== undefined && tileSetOf(level).isDefault;
    },
    run: switchTileSet,
  },
];
