import type { Maze } from '../../../src/level/level.ts';
import { allProbes, MAZE_LIMITS, type MazeRules } from '../../../src/level/maze-rules.ts';
import { refitted } from '../../../src/level/refit.ts';
import { screenSizeOf } from '../../../src/maze/surface.ts';
import { Checkbox, Field, NumberInput, PairField, Select, SIZE_PARTS } from '../../ui/fields.tsx';
import { Group, OFFSET } from './fields.tsx';
import { changeRules } from './rules.ts';

const WORDS = ([8, 16, 32] as const).map((bits) => [bits, `${bits} bits`] as const);
const READS = [
  ['tiles', 'The byte in the table'],
  ['pixels', 'The colour on the screen'],
] as const;

const sizeUpTo = (max: number) => ({ parts: SIZE_PARTS, min: 1, max });

export function SizeRules({ level }: { level: Maze }) {
  const { rules } = level;
  const { tileSize, spriteSize, hitBox, pickups } = rules;
  const [left, top, width, height] = hitBox;
  return (
    <Group title="Sizes" summary={`tiles ${tileSize.join('×')}, sprite ${spriteSize.join('×')}`}>
      <PairField
        label="Tile"
        value={tileSize}
        {...sizeUpTo(MAZE_LIMITS.tile)}
        onChange={(size) => {
          const fitted = refitted(level, { tileSize: size });
          changeRules('Resize the tiles', fitted.rules, { cases: fitted.cases });
        }}
      />
      <PairField
        label="Sprite"
        value={spriteSize}
        {...sizeUpTo(MAZE_LIMITS.sprite)}
        onChange={(size) => changeRules('Resize the sprite', { spriteSize: size })}
      />
      <PairField
        label="Hit box"
        value={[width, height]}
        {...sizeUpTo(MAZE_LIMITS.sprite)}
        onChange={(size) => changeRules('Resize the hit box', { hitBox: [left, top, ...size] })}
      />
      <PairField
        label="Hit box at"
        value={hitBox}
        {...OFFSET}
        onChange={(at) => changeRules('Move the hit box', { hitBox: [...at, width, height] })}
      />
      <PairField
        label="Pickup probe"
        value={pickups.probe}
        {...OFFSET}
        onChange={(probe) =>
          changeRules('Move the pickup probe', { pickups: { ...pickups, probe } })
        }
      />
      <PairField
        label="Pickup box"
        value={pickups.size ?? [1, 1]}
        {...sizeUpTo(MAZE_LIMITS.sprite)}
        onChange={(box) => {
          const size = box.some((side) => side > 1) ? box : undefined;
          changeRules('Resize the pickup box', { pickups: { ...pickups, size } });
        }}
      />
    </Group>
  );
}

export function TurnRules({ rules }: { rules: MazeRules }) {
  const { alignedTurns, alignedReversals = false, bufferedTurn, hitBox } = rules;
  const probed = allProbes(rules.turnProbes).length > 0;
  const kinds = [alignedTurns && 'on the grid', bufferedTurn && 'buffered', probed && 'probed'];
  return (
    <Group title="Turning" summary={kinds.filter(Boolean).join(', ') || 'at any time'}>
      <Checkbox
        label="Only when in line with the grid"
        checked={alignedTurns !== false}
        onChange={(on) => changeRules('Aligned turns', { alignedTurns: on })}
      />
      {alignedTurns && (
        <PairField
          label="Aligned pixel"
          value={alignedTurns === true ? hitBox : alignedTurns}
          {...OFFSET}
          onChange={(pixel) => changeRules('Aligned turns', { alignedTurns: pixel })}
        />
      )}
      {alignedTurns && (
        <Checkbox
          label="Turning back waits for the grid too"
          checked={alignedReversals}
          onChange={(on) => changeRules('Aligned turns', { alignedReversals: on || undefined })}
        />
      )}
      <Checkbox
        label="Keep a refused turn until it fits"
        checked={bufferedTurn}
        onChange={(on) => changeRules('Buffered turn', { bufferedTurn: on })}
      />
    </Group>
  );
}

export function ScreenRules({ level }: { level: Maze }) {
  const { reads, wordBits, origin, background } = level.rules;
  return (
    <Group title="Machine" summary={`reads ${reads}, ${wordBits}-bit words`}>
      <Field label="A probe reads">
        <Select
          value={reads}
          options={READS}
          onChange={(what) => changeRules(`Read ${what}`, { reads: what })}
        />
      </Field>
      <Field label="Word size">
        <Select
          value={wordBits}
          options={WORDS}
          onChange={(bits) => changeRules('Change the word size', { wordBits: bits })}
        />
      </Field>
      <PairField
        label="Screen"
        value={screenSizeOf(level)}
        {...sizeUpTo(MAZE_LIMITS.screen)}
        onChange={(screenSize) => changeRules('Resize the screen', { screenSize })}
      />
      <PairField
        label="Maze drawn at"
        value={origin}
        min={-MAZE_LIMITS.origin}
        max={MAZE_LIMITS.origin}
        onChange={(at) => changeRules('Move the maze on the screen', { origin: at })}
      />
      {reads === 'pixels' && (
        <Field label="Background">
          <NumberInput
            aria-label="Background"
            value={background ?? 0}
            min={0}
            max={255}
            hexDigits={2}
            onChange={(colour) => changeRules('Change the background', { background: colour })}
          />
          <span className="hint ellipsis">colour around the maze</span>
        </Field>
      )}
    </Group>
  );
}
