import { useMemo } from 'react';
import { engineFor } from '../../../src/check/check-level.ts';
import type { Step } from '../../../src/debug/step.ts';
import { Timeline } from '../../../src/debug/timeline.ts';
import type { View } from '../../../src/graphics/sheet-for.ts';
import type { Level } from '../../../src/level/level.ts';
import type { MazeReport } from '../../../src/maze/check/check-maze.ts';
import { pictureOf } from '../../../src/overlays/render-request.ts';
import type { Doc } from '../../state/documents.ts';
import { useCheck } from '../check/api.ts';
import { useSession } from '../debugger/api.ts';
import { selectionOf } from '../paint/api.ts';

/** What the user has asked to see. */
export interface PictureChoices {
  view: View;
  scale: number;
  selection?: boolean;
  grid?: boolean;
  offsets?: boolean;
  objects?: boolean;
  step?: boolean;
  findings?: boolean;
  reachable?: boolean;
}

function stepAtStart(level: Level): Step | undefined {
  const engine = engineFor(level);
  return new Timeline(engine.simulate(level, engine.defaultStart(level))).frameAt(0).steps.at(-1);
}

export function usePicture(doc: Doc, choices: PictureChoices) {
  const { level } = doc;
  const inHand = useSession()?.step;
  const report = useCheck((check) => (check.status === 'done' ? check.report : undefined));
  const selected = selectionOf(doc);
  const picture = useMemo(
    () =>
      pictureOf(level, {
        ...choices,
        area: choices.selection ? selected : undefined,
        step: choices.step ? (inHand ?? stepAtStart(level)) : undefined,
        findings: choices.findings ? report?.findings : undefined,
        reachable: choices.reachable ? (report as MazeReport | undefined)?.area : undefined,
      }),
    [level, choices, selected, inHand, report],
  );
  const waitsForCheck = !report && Boolean(choices.findings || choices.reachable);
  return { picture, hasSelection: selected !== undefined, waitsForCheck };
}
