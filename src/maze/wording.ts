import type { Cell, Point } from '../base/geometry.ts';
import { hex } from '../base/numbers.ts';
import { allProbes, type MazeRules, UNNAMED_PLAYER } from '../level/maze-rules.ts';
import type { ValueSet } from '../level/value-set.ts';
import type { Axis } from './axis.ts';
import type { Surface } from './surface.ts';

/** "Pac-Man" as it begins a variable's name and as it ends a routine's: pacMan and PacMan. */
function identifiersOf(name: string): [string, string] {
  const words = /^[a-z]/i.test(name) ? name.match(/[a-z\d]+/gi)! : ['player'];
  const joined = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
  return [joined[0].toLowerCase() + joined.slice(1), joined];
}

/** What a game with these rules would call things. */
export function namesOf(rules: MazeRules) {
  const [left, top, width, height] = rules.hitBox;
  const onCorners = [...allProbes(rules.probes), ...allProbes(rules.turnProbes)].every(
    ([x, y]) => [left, left + width - 1].includes(x) && [top, top + height - 1].includes(y),
  );
  const title = onCorners ? 'Corner' : 'Probe';
  const reading =
    rules.reads === 'pixels'
      ? { offset: 'screenOffset', getOffset: 'getScreenOffset', memory: 'screen' }
      : { offset: 'tileAbsPos', getOffset: 'getTileAbsPos', memory: 'mazeModel' };
  const [player, titled] = identifiersOf(rules.player);
  return {
    position: `${player}Pos`,
    next: `${player}NextPos`,
    move: `move${titled}`,
    stop: `stop${titled}`,
    field: rules.reads === 'pixels' ? 'the screen' : 'the maze',
    unit: title.toLowerCase(),
    getProbes: `get${title}s`,
    checkedX: `checked${title}X`,
    checkedY: `checked${title}Y`,
    outside: rules.reads === 'pixels' ? 'outside the screen' : 'outside the table',
    ...reading,
  };
}

export type CodeNames = ReturnType<typeof namesOf>;

function tileTerm({ origin, tile }: Axis, value: string | number): string {
  const local = origin === 0 ? value : `(${value} ${origin < 0 ? '+' : '-'} ${Math.abs(origin)})`;
  const shift = Math.log2(tile);
  return Number.isInteger(shift) ? `(${local} >> ${shift})` : `(${local} / ${tile})`;
}

/** The offset's formula, over names or over numbers. */
export function formula(surface: Surface, x: string | number, y: string | number): string {
  return surface.readsPixels
    ? `${y} * ${surface.rowLength} + ${x}`
    : `${tileTerm(surface.y, y)} * ${surface.rowLength} + ${tileTerm(surface.x, x)}`;
}

/** "(47 >> 3) * 40 + (80 >> 3) = 210" */
export function sumText(surface: Surface, { x, y }: Point): string {
  const [sum, offset] = [surface.sumAt(x, y), surface.offsetAt(x, y)];
  const result = sum === offset ? offset : `${sum}, which wraps to ${offset}`;
  return `${formula(surface, surface.word(x), surface.word(y))} = ${result}`;
}

export function valueSetText(set: ValueSet): string {
  return set.map((member) => (typeof member === 'number' ? hex(member) : member)).join(', ');
}

export function pointText({ x, y }: Point): string {
  return `${x},${y}`;
}

export function cellText({ column, row }: Cell): string {
  return `column ${column}, row ${row}`;
}

/** An actor in a sentence. A player who has been given no name of its own is "the player". */
export function actorText(name: string): string {
  return name === UNNAMED_PLAYER ? 'the player' : name;
}

/** The same at the start of a sentence. */
export function subjectText(name: string): string {
  return name === UNNAMED_PLAYER ? 'The player' : name;
}
