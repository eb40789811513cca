import type { Rect } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import type { Cells } from '../../level/grid.ts';
import type { Playfield } from '../../level/level.ts';
import { maskText } from '../../level/playfield-rules.ts';
import { fieldOf } from '../../playfield/field.ts';
import { fieldMaskAt } from '../../playfield/masks.ts';
import { checkCallCount, DisagreementCounter, fieldName, type VerifyReport } from '../report.ts';
import { type Answers, callsIn, eachPosition, type Routine, sizeOf } from '../routine.ts';
import { Mispredictions } from '../wording.ts';
import { bitsText, explain } from './explain.ts';
import { pieceTurnsOf, placesOf, trialFields } from './fields.ts';
import { type FieldModel, predict, Prediction } from './model.ts';
import { observe, trialsOn } from './observe.ts';

/** The empty field and this many random ones settle the model. The rest then put it to the test. */
const FITTED_FIELDS = 3;
/** A model that leaves more than this share of the disagreements unexplained is no model. */
const TOLERANCE = 0.5;

interface FieldAnswers {
  cells: Cells;
  fieldMasks: Uint16Array;
  answers: Answers[];
}

function compare(level: Playfield, area: Rect, fields: FieldAnswers[]) {
  const turns = pieceTurnsOf(level);
  const counter = new DisagreementCounter(area);
  const masks = { bits: 0, count: 0, example: '', isReported: false };
  fields.forEach(({ fieldMasks, answers }, field) =>
    turns.forEach(({ name: piece, rotation, mask }, turn) =>
      eachPosition(area, (x, y, index) => {
        const expectedFieldMask = fieldMasks[index];
        const actualFieldMask = answers[turn].fieldMasks?.[index];
        masks.isReported ||= actualFieldMask !== undefined;
        if (actualFieldMask !== undefined && actualFieldMask !== expectedFieldMask) {
          masks.bits |= actualFieldMask ^ expectedFieldMask;
          masks.count++;
          masks.example ||= `At ${x},${y} on ${fieldName(field)} it is ${maskText(actualFieldMask)}, not ${maskText(expectedFieldMask)}: ${bitsText(level, actualFieldMask ^ expectedFieldMask)}.`;
        }
        const expected = (expectedFieldMask & mask) !== 0;
        const actual = answers[turn].collides[index] === 1;
        if (!counter.compare(expected, actual)) return;
        const both = { expectedFieldMask, actualFieldMask };
        counter.list({ x, y, expected, actual, piece, rotation, field, ...both });
        if (field === 0) counter.mark(index, expected, turn);
      }),
    ),
  );
  return { counts: counter.counts, masks };
}

function mispredictionsOf(
  level: Playfield,
  area: Rect,
  fields: FieldAnswers[],
  model: FieldModel,
): Mispredictions {
  const [mispredictions, turns] = [new Mispredictions(), pieceTurnsOf(level)];
  for (const { cells, fieldMasks, answers } of fields) {
    answers.forEach(({ collides }, turn) =>
      eachPosition(area, (x, y, index) => {
        const actual = collides[index] === 1;
        const prediction = predict(model, cells, turn, x, y);
        if ((prediction === Prediction.collides) === actual) return;
        const disagrees = ((fieldMasks[index] & turns[turn].mask) !== 0) !== actual;
        mispredictions.miss(x, y, disagrees, prediction === Prediction.outside);
      }),
    );
  }
  return mispredictions;
}

async function explainAnswers(
  level: Playfield,
  routine: Routine,
  fields: FieldAnswers[],
  count: number,
) {
  if (count === 0) return { sentences: [], unexplained: 0 };
  const area = placesOf(level, routine);
  const evidence = fields.slice(1, 2 + FITTED_FIELDS).map(({ cells, answers }) => ({
    cells,
    area,
    answers: answers.map(({ collides }) => collides),
  }));
  const model = await observe(level, routine, evidence);
  const mispredictions = mispredictionsOf(level, area, fields, model);
  const { unexplained, outside, strays } = mispredictions;
  const differences = explain(level, model);
  if (differences.length > 0 && unexplained.count - outside + strays.count <= count * TOLERANCE) {
    const sentences = [...differences, ...mispredictions.sentences(count)];
    return { sentences, unexplained: unexplained.count };
  }
  const sentence = 'No wrong wall, floor, window, mask or row length accounts for its answers.';
  return { sentences: [sentence], unexplained: count };
}

export async function verifyPlayfield(
  level: Playfield,
  routine: Routine,
  onProgress?: (done: number) => void,
): Promise<VerifyReport> {
  const area = placesOf(level, routine);
  const turns = pieceTurnsOf(level).length;
  checkCallCount(3 * turns * sizeOf(area));
  const grids = trialFields(level);
  const trials = grids.flatMap(({ cells }, field) =>
    trialsOn(level, routine, cells, fieldName(field)),
  );
  checkCallCount(callsIn(trials));
  const answers = await routine.ask(trials, onProgress);
  const fields = grids.map((grid) => {
    const [field, fieldMasks] = [fieldOf(grid, level.rules), new Uint16Array(sizeOf(area))];
    eachPosition(
      area,
      (x, y, index) => (fieldMasks[index] = fieldMaskAt(field, level.rules, x, y)),
    );
    return { cells: grid.cells, fieldMasks, answers: answers.splice(0, turns) };
  });

  const { counts, masks } = compare(level, area, fields);
  const { sentences, unexplained } = await explainAnswers(
    level,
    routine,
    fields,
    counts.disagreements,
  );
  if (masks.count > 0) {
    const calls = counted(masks.count, 'call');
    sentences.push(
      `fieldMask differs in ${calls}, in ${bitsText(level, masks.bits)}.`,
      masks.example,
    );
  } else if (masks.isReported) {
    sentences.push("Its fieldMask is always the rules' fieldMask.");
  }
  return {
    ...counts,
    explanation: sentences,
    unexplained,
    observedProbes: [],
    differingMaskBits: masks.isReported ? masks.bits : undefined,
  };
}
