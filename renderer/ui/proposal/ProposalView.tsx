import type { MouseEvent, ReactNode } from 'react';
import { hex } from '../../../src/base/numbers.ts';
import { spriteFor, type View } from '../../../src/graphics/sheet-for.ts';
import { byteAt } from '../../../src/level/grid.ts';
import type { Maze } from '../../../src/level/level.ts';
import { MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { withNextRole } from '../../../src/level/propose/corrections.ts';
import { BitmapView, Thumbnail } from '../Thumbnail.tsx';
import { Segmented } from '../buttons.tsx';
import { PairInputs, Select } from '../fields.tsx';
import { RoleChips } from './RoleChips.tsx';
import type { Proposed } from './use-proposal.ts';
import './proposal.css';

const TILE_SETS = [
  [true, 'Default tiles'],
  [false, 'Own values'],
] as const;

interface Props {
  proposed: Proposed;
  view?: View;
  label: string;
  /** A line under the picture. */
  children?: ReactNode;
}

function Player({ maze }: { maze: Maze }) {
  const { start, origin, spriteSize, tileSize } = maze.rules;
  const share = (pixels: number, axis: number) =>
    `${(100 * pixels) / (tileSize[axis] * (axis ? maze.grid.height : maze.grid.width))}%`;
  const [left, top] = start.map((at, axis) => share(at - origin[axis], axis));
  const [width, height] = spriteSize.map(share);
  return (
    <span className="proposal-player" style={{ left, top, width, height }}>
      <BitmapView bitmap={spriteFor(maze)} />
    </span>
  );
}

/** Lies over the picture, and takes the clicks on its cells. */
function Corrector({ level, proposal, correct }: Proposed) {
  const { grid } = level;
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
  // The focus stays where it is, so that Enter still accepts.
  return (
    <span
      className="proposal-cells"
      onClick={onClick}
      onMouseDown={(event) => event.preventDefault()}
    />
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
export function ProposalView({ proposed, view, label, children }: Props) {
  const { level, proposal, correct } = proposed;
  const maze = level.kind === 'maze' ? level : undefined;
  return (
    <div className="stack proposal">
      <Thumbnail {...{ level, view, label }}>
        {maze && <Player maze={maze} />}
        <Corrector {...proposed} />
      </Thumbnail>
      {children}
      <RoleChips {...proposed} />
      <div className="row">
        <span className="hint spacer">
          {maze
            ? 'Click for a role, Shift+click for the start.'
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
      {maze && <MazeFields {...proposed} maze={maze} />}
    </div>
  );
}
