import { CopyPlus, Trash2 } from 'lucide-react';
import * as v from 'valibot';
import { findPiece } from '../../../src/level/pieces.ts';
import {
  maskText,
  MAX_PIECES,
  PieceNameSchema,
  ROTATIONS,
} from '../../../src/level/playfield-rules.ts';
import { transposed } from '../../../src/playfield/masks.ts';
import { pieceMaskOf } from '../../../src/playfield/pieces.ts';
import { maskFaults } from '../../../src/playfield/shapes.ts';
import { activeDoc } from '../../state/documents.ts';
import { Button, IconButton, RemoveButton, Segmented } from '../../ui/buttons.tsx';
import { Field, ParsedInput } from '../../ui/fields.tsx';
import { KicksEditor } from './KicksEditor.tsx';
import { PieceChips } from './PieceChips.tsx';
import { RotationEditor } from './RotationEditor.tsx';
import { changePiece, changeRules, freshName, useEdited } from './edit-rules.ts';
import { choosePiece } from './state.ts';

const MASK_COUNTS = [1, 2, 4].map((count) => [count, String(count)] as const);

const choose = (name: string) => choosePiece(activeDoc()!, name);

export default function PiecesPanel() {
  const { level, piece } = useEdited();
  const { rules } = level;
  const { pieces } = rules;
  const faults = maskFaults(rules, piece);
  const isFree = (name: string) =>
    v.is(PieceNameSchema, name) && (findPiece(rules, name) ?? piece) === piece;
  const copy = () => {
    const name = freshName('P', (candidate) => findPiece(rules, candidate));
    changeRules('Add a piece', { pieces: [...pieces, { ...piece, name }] });
    choose(name);
  };
  const setMaskCount = (count: number) => {
    const masks = ROTATIONS.slice(0, count).map((rotation) => pieceMaskOf({ piece, rotation }));
    const sprites = piece.sprites?.slice(0, count);
    changePiece('Change the rotations', piece, { masks: masks.map(maskText), sprites });
  };
  const swapAxes = () =>
    changeRules('Swap x and y', {
      pieces: pieces.map((each) => ({
        ...each,
        masks: each.masks.map((mask) => maskText(transposed(rules, Number(mask)))),
      })),
      windowOrigin: [rules.windowOrigin[1], rules.windowOrigin[0]],
    });
  return (
    <>
      <div className="row">
        <PieceChips level={level} chosen={piece} onChoose={({ name }) => choose(name)} />
        <IconButton
          label="Add a copy of this piece"
          icon={CopyPlus}
          disabled={pieces.length === MAX_PIECES}
          onClick={copy}
        />
        <RemoveButton
          label="Remove this piece"
          icon={Trash2}
          disabled={pieces.length === 1}
          onRemove={() =>
            changeRules('Remove a piece', { pieces: pieces.filter((each) => each !== piece) })
          }
        />
      </div>
      <div className="pf-rotations">
        {piece.masks.map((_, rotation) => (
          <RotationEditor
            key={rotation}
            {...{ level, piece, rotation }}
            faulty={faults.some((fault) => fault.rotation === rotation)}
          />
        ))}
      </div>
      <p className="hint">Clockwise from rotation 0: blocks, mask, sprite IDs.</p>
      {faults.map(({ rotation, severity, message, fix }) => (
        <p key={rotation} className={`callout ${severity === 'error' ? 'bad' : 'warn'}`}>
          {message} {fix}
        </p>
      ))}
      <Field label="Name">
        <ParsedInput
          text={piece.name}
          parse={(text) => (isFree(text.trim()) ? text.trim() : undefined)}
          expects="Up to 16 letters or digits that name no other piece."
          onChange={(name) => {
            changePiece('Rename a piece', piece, { name });
            choose(name);
          }}
        />
      </Field>
      <div className="field">
        <span>Masks listed</span>
        <Segmented
          label="Masks listed"
          value={piece.masks.length}
          options={MASK_COUNTS}
          onChange={setMaskCount}
        />
      </div>
      <KicksEditor rules={rules} piece={piece} />
      <Button title="For pieces from a source that lists the row first" onClick={swapAxes}>
        Swap x and y in all pieces
      </Button>
    </>
  );
}
