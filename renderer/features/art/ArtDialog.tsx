import { basename } from 'pathe';
import { useState } from 'react';
import { artKindOf, picturesAt } from '../../../src/formats/art/art-file.ts';
import { cellSizeFor, pictureSizeOf, withNewWalls } from '../../../src/formats/art/fit-art.ts';
import { withGuessedRoles } from '../../../src/formats/art/guess-roles.ts';
import { type Art, type Pictures, withArt } from '../../../src/level/art.ts';
import { commonRules, hasRule } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import { MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { refitted } from '../../../src/level/refit.ts';
import type { Doc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Checkbox, PairField, SIZE_PARTS } from '../../ui/fields.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { ArtPreview } from './ArtPreview.tsx';
import { MetatileFields } from './MetatileFields.tsx';
import { PaletteFields } from './PaletteFields.tsx';
import { SpriteFields, TileFields } from './PartFields.tsx';
import { SourceFields } from './SourceFields.tsx';
import { WallFields } from './WallFields.tsx';
import { type ArtPart, chooseArtFile } from './art-files.ts';
import { useDraft } from './use-draft.ts';
import './art.css';

const PARTS = {
  tiles: { title: 'Tile art', rule: 'tileSize', most: MAZE_LIMITS.tile, one: 'tile' },
  sprite: { title: 'Sprite art', rule: 'spriteSize', most: MAZE_LIMITS.sprite, one: 'sprite' },
} as const;

const FEW_COLOURS: Pictures['format'][] = ['1bit', 'gameboy', 'nes'];

interface Props {
  doc: Doc;
  part: ArtPart;
  initial: Pictures;
  close(): void;
}

export default function ArtDialog({ doc, part, initial, close }: Props) {
  const { level } = doc;
  const { title, rule, most, one } = PARTS[part];
  const { art, change, load, preview, notes, isCurrent } = useDraft(doc, { [part]: initial });
  const [resizeRules, setResizeRules] = useState(true);
  const [guessRoles, setGuessRoles] = useState(false);
  const source = art[part]!;
  const changeSource = (changes: object) => change({ [part]: { ...source, ...changes } });
  const fields = { doc, art, onChange: change };

  const ruleSize = commonRules(level)[part === 'tiles' ? 'cellSize' : 'spriteSize'];
  const setsWalls = part === 'tiles' && hasRule(level, 'walls');
  const size = part === 'tiles' ? pictureSizeOf(level, art) : (source.size ?? ruleSize);
  const wantedSize = part === 'tiles' ? cellSizeFor(level, art) : size;
  const canResize = hasRule(level, rule) && String(wantedSize) !== String(ruleSize);
  const sheet = preview?.loadedArt?.[part];
  const isRaw = artKindOf(source.path) !== 'png';
  const needsTable = artKindOf(source.path) === 'source' && !source.label && !('labels' in source);

  /** The level with its rules fitted to the art. */
  function fitted(drafted: Level): Level {
    if (drafted.kind !== 'maze') return drafted;
    let maze = art.metatiles ? { ...drafted, tileSet: 'own' as const } : drafted;
    if (canResize && resizeRules) maze = { ...maze, ...refitted(maze, { [rule]: wantedSize }) };
    const { tiles, walls } = maze.loadedArt ?? {};
    if (walls) return art.wallTable === level.art.wallTable ? maze : withNewWalls(maze);
    return guessRoles && tiles ? withNewWalls(withGuessedRoles(maze, tiles)) : maze;
  }

  function apply({ art, rules, cases, tileSet, wallPieces }: Level) {
    changeLevel(doc, title, { art, rules, cases, tileSet, wallPieces } as Partial<Level>);
    close();
  }

  function removeArt() {
    const none: Art =
      part === 'tiles' ? { tiles: undefined, metatiles: undefined } : { sprite: undefined };
    apply({ ...level, art: withArt(level.art, none) });
  }

  async function chooseFile() {
    const path = await chooseArtFile(doc, title);
    if (path) changeSource({ ...picturesAt(path), label: undefined, labels: undefined });
  }

  return (
    <Dialog
      title={title}
      width="large"
      actions={level.art[part] && <Button onClick={removeArt}>Use the default</Button>}
      submit={{
        label: 'Use this art',
        disabled: !sheet && isCurrent,
        run: async () => apply(fitted((await load()).level)),
      }}
    >
      <div className="columns art-columns">
        <div className="stack">
          <div className="field">
            <span>File</span>
            <span className="row">
              <span className="ellipsis spacer" title={source.path}>
                {basename(source.path)}
              </span>
              <Button onClick={() => void showingErrors(chooseFile)}>Choose…</Button>
            </span>
          </div>
          <SourceFields {...{ doc, source }} onChange={changeSource} />
          <PairField
            live
            label="Size"
            parts={SIZE_PARTS}
            value={size}
            min={1}
            max={most}
            onChange={(value) => changeSource({ size: value })}
          />
          {part === 'tiles' && <MetatileFields {...fields} />}
          {canResize && (
            <Checkbox
              label={`Make ${wantedSize.join('×')} the ${one} size of the rules, now ${ruleSize.join('×')}`}
              checked={resizeRules}
              onChange={setResizeRules}
            />
          )}
          <PaletteFields
            {...fields}
            fewColours={isRaw && FEW_COLOURS.includes(source.format) ? sheet : undefined}
          />
          {setsWalls && <WallFields {...fields} />}
          {setsWalls && !art.wallTable && (
            <Checkbox
              label="Mark walls and pickups by how they look"
              checked={guessRoles}
              onChange={setGuessRoles}
            />
          )}
          {part === 'tiles' ? (
            <TileFields source={art.tiles!} onChange={changeSource} />
          ) : (
            <SpriteFields source={art.sprite!} onChange={changeSource} />
          )}
          <p className="hint">The level only names the files, and reloads them when they change.</p>
        </div>
        {needsTable && !sheet ? (
          <p className="empty">Choose the table in which the pictures start.</p>
        ) : (
          <ArtPreview part={part} level={preview && fitted(preview)} notes={notes} />
        )}
      </div>
    </Dialog>
  );
}
