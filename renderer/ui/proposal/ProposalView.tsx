import { type MouseEvent, type ReactNode, useMemo } from 'react';
import { spriteFor, type View } from '../../../src/graphics/sheet-for.ts';
import { byteAt } from '../../../src/level/grid.ts';
import { cellSize, type Maze } from '../../../src/level/level.ts';
import { MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { clamp, hex } from '../../../src/base/numbers.ts';
import { withNextRole } from '../../../src/level/propose/corrections.ts';
import { Segmented } from '../buttons.tsx';
import { Select } from '../fields.tsx';
import { PairInputs } from '../PairField.tsx';
import { BitmapView, drawThumbnail } from '../Thumbnail.tsx';
import { useWindowValue } from '../use-window-value.ts';
import { RoleChips } from './RoleChips.tsx';
import type { Proposed } from './use-proposal.ts';
import './proposal.css';

const TILE_SETS = [
  [true, 'Default tiles'],
  [false, 'Own values'],
] as const;

/** What a dialog needs of the window besides the picture, which shrinks to leave it. */
const AROUND = { width: 500, height: 348 };
const LEAST = { width: 460, height: 160 };

interface Props {
  proposed: Proposed;
  /** Of the picture, where there is room. */
  width: number;
  height: number;
  view?: View;
  label: string;
  /** A line under the picture. */
  children?: ReactNode;
}

/** The player at the start. `zoom` is screen pixels for each level pixel. */
function Player({ maze, zoom }: { maze: Maze; zoom: number }) {
  const { start, origin } = maze.rules;
  return (
    <span
      className="proposal-player"
      style={{ left: (start[0] - origin[0]) * zoom, top: (start[1] - origin[1]) * zoom }}
    >
      <BitmapView bitmap={spriteFor(maze)} zoom={zoom} />
    </span>
  );
}

function Preview({ proposed, width, height, view = 'art', label }: Props) {
  const { level, proposal, correct } = proposed;
  const { grid } = level;
  const density = devicePixelRatio;
  const bitmap = useMemo(
    () => drawThumbnail(level, width * density, height * density, view),
    [level, width, height, view, density],
  );
  function onClick({ currentTarget, clientX, clientY, shiftKey }: MouseEvent) {
    const box = currentTarget.getBoundingClientRect();
    const cell = {
      column: Math.floor(((clientX - box.x) / box.width) * grid.width),
      row: Math.floor(((clientY - box.y) / box.height) * grid.height),
    };
    const value = byteAt(grid, cell);
    if (value !== undefined)
      correct(shiftKey ? { start: cell } : withNextRole(level, proposal, value));
  }
  const zoom = bitmap.width / density / (grid.width * cellSize(level)[0]);
  return (
    <div className="thumbnail" style={{ width, height }}>
      {/* The focus stays where it is, so that Enter still accepts. */}
      <div
        className="proposal-picture"
        onClick={onClick}
        onMouseDown={(event) => event.preventDefault()}
      >
        <BitmapView bitmap={bitmap} zoom={1 / density} label={label} />
        {level.kind === 'maze' && <Player maze={level} zoom={zoom} />}
      </div>
    </div>
  );
}

function MazeFields({ maze, proposal, correct }: Proposed & { maze: Maze }) {
  const { start, hitBox, origin, tileSize } = maze.rules;
  const startCell = [0, 1].map((axis) =>
    Math.floor((start[axis] + hitBox[axis] - origin[axis]) / tileSize[axis]),
  );
  const open = [...proposal.roles].filter(([, role]) => role === 'open').map(([value]) => value);
  const hasArt = maze.loadedArt?.tiles !== undefined;
  return (
    <div className="row proposal-fields">
      {!hasArt && (
        <label className="row">
          Tile size
          <PairInputs
            live
            label="Tile"
            parts={['across', 'down']}
            value={tileSize}
            min={1}
            max={MAZE_LIMITS.tile}
            onChange={(size) => correct({ tileSize: size })}
          />
        </label>
      )}
      <label className="row">
        Start cell
        <PairInputs
          live
          label="Start"
          parts={['column', 'row']}
          value={startCell}
          min={0}
          max={Math.max(maze.grid.width, maze.grid.height) - 1}
          onChange={([column, row]) => correct({ start: { column, row } })}
        />
      </label>
      {!proposal.isDefault && (
        <label className="row">
          Erases to
          <Select
            value={proposal.empty}
            options={[...new Set([...open, proposal.empty])].map(
              (value) => [value, hex(value)] as const,
            )}
            onChange={(empty) => correct({ empty })}
          />
        </label>
      )}
    </div>
  );
}

/** A table as it would open, with what its values are taken to mean. A click corrects that. */
export function ProposalView(props: Props) {
  const { proposed, children } = props;
  const width = useWindowValue(() => clamp(innerWidth - AROUND.width, LEAST.width, props.width));
  const height = useWindowValue(() =>
    clamp(innerHeight - AROUND.height, LEAST.height, props.height),
  );
  const { level, proposal, correct } = proposed;
  return (
    <div className="stack proposal" style={{ width }}>
      <Preview {...props} width={width} height={height} />
      {children}
      <RoleChips {...proposed} />
      <div className="row">
        <span className="hint spacer">
          {level.kind === 'maze'
            ? 'Click to change a role, Shift+click to set the start.'
            : 'Click the value of an empty cell.'}
        </span>
        {!level.loadedArt?.tiles && (
          <Segmented
            label="Tile set"
            value={proposal.isDefault}
            options={TILE_SETS}
            onChange={(isDefault) => correct({ isDefault, roles: undefined, empty: undefined })}
          />
        )}
      </div>
      {level.kind === 'maze' && <MazeFields {...proposed} maze={level} />}
    </div>
  );
}
