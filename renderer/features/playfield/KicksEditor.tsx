import { Plus } from 'lucide-react';
import * as v from 'valibot';
import {
  KicksSchema,
  MAX_KICK,
  type Piece,
  type PlayfieldRules,
  TURNS,
} from '../../../src/level/playfield-rules.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { Field, ParsedInput, Select } from '../../ui/fields.tsx';
import { changePiece, changeRules, freshName } from './edit-rules.ts';

/** Pairs as they are shown, or as tables print them: "(-1, 0) (+1, +2)". */
function parseKicks(text: string) {
  const numbers = text
    .split(/[\s,;(){}[\]]+/)
    .filter(Boolean)
    .map(Number);
  const pairs = numbers.flatMap((x, index) => (index % 2 === 0 ? [[x, numbers[index + 1]]] : []));
  return v.is(KicksSchema, pairs) ? pairs : undefined;
}

export function KicksEditor({ rules, piece }: { rules: PlayfieldRules; piece: Piece }) {
  const names = Object.keys(rules.kicks);
  const name = names.find((each) => each === piece.kicks);
  const addTable = () => {
    const kicks = freshName('kicks', (candidate) => names.includes(candidate));
    changeRules('Add a kick table', {
      kicks: { ...rules.kicks, [kicks]: {} },
      pieces: rules.pieces.map((each) => (each === piece ? { ...piece, kicks } : each)),
    });
  };
  return (
    <>
      <Field label="Kick table">
        <Select
          aria-label="Kick table"
          value={piece.kicks}
          options={[
            [undefined, 'No kicks'],
            ...names.map((each) => [each, each] as const),
            ...(piece.kicks === name ? [] : [[piece.kicks, `${piece.kicks} (missing)`] as const]),
          ]}
          onChange={(kicks) => changePiece('Choose kicks', piece, { kicks })}
        />
        <IconButton label="New kick table" icon={Plus} onClick={addTable} />
      </Field>
      {name !== undefined && (
        <details className="pf-kicks">
          <summary>Kicks of {name}, as x,y with y downwards</summary>
          {TURNS.map((turn) => (
            <Field key={turn} label={turn.replace('>', ' to ')}>
              <ParsedInput
                className="mono"
                text={(rules.kicks[name][turn] ?? []).join('  ')}
                parse={parseKicks}
                expects={`Pairs of numbers from -${MAX_KICK} to ${MAX_KICK}, as in -1,0 1,0.`}
                onChange={(offsets) =>
                  changeRules('Edit kicks', {
                    kicks: { ...rules.kicks, [name]: { ...rules.kicks[name], [turn]: offsets } },
                  })
                }
              />
            </Field>
          ))}
        </details>
      )}
    </>
  );
}
