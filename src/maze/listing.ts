import type { ListingLine, Variable } from '../debug/engine.ts';
import type { Axis } from './axis.ts';
import type { Mover } from './mover.ts';
import { type CodeNames, formula, namesOf, valueSetText } from './wording.ts';

/** The routine that a game with these rules would have, with a name for each statement. */
export interface MazeListing {
  names: CodeNames;
  listing: ListingLine[];
  lineOf: Map<string, number>;
  variables: Variable[];
}

type Statements = Record<string, string | false>;

function wrapped({ wraps, origin, span }: Axis, sum: string): string {
  if (!wraps) return sum;
  return origin === 0 ? `(${sum}) % ${span}` : `${origin} + (${sum} - ${origin}) % ${span}`;
}

function moveStatements({ rules, surface, checksTurns }: Mover, names: CodeNames): Statements {
  const { position, next, stop } = names;
  const { tiles, probe, size } = rules.pickups;
  const jumps = rules.tunnels.map(({ axis, test, limit, to }, index) => {
    const along = `${position}${axis.toUpperCase()}`;
    return [`jump${index}`, `if ${along} ${test} ${limit}: ${along} = ${to}`];
  });
  return {
    key: checksTurns ? 'if the key is a turn: tryTurn()' : 'velocity = the key pressed',
    nextX: `${next}X = ${wrapped(surface.x, `${position}X + velocityX`)}`,
    nextY: `${next}Y = ${wrapped(surface.y, `${position}Y + velocityY`)}`,
    test: 'isColliding()',
    stop: `if isCollid: ${stop}()`,
    move: `else: ${position} = ${next}`,
    ...Object.fromEntries(jumps),
    pickup:
      tiles.length > 0 &&
      `take the ${size ? `pickups in ${size.join('x')}` : 'pickup'} at +(${probe})`,
  };
}

function turnStatements(
  { rules, turnProbes, checksTurns }: Mover,
  { next }: CodeNames,
): Statements {
  const refuse = rules.bufferedTurn ? 'remember the key; return' : 'return';
  const looks = turnProbes.some((list) => list.length > 0);
  return {
    aligned: rules.alignedTurns !== false && `if not on the grid: ${refuse}`,
    turnNext: looks && `${next} = one move that way`,
    turnTest: looks && 'isColliding()',
    turnRefused: looks && `if isCollid: isCollid = 0; ${refuse}`,
    turn: checksTurns && 'velocity = that way',
  };
}

function probeStatements({ probes, turnProbes }: Mover, { unit, next }: CodeNames): Statements {
  const lists = [...probes, ...turnProbes.filter((list) => list.length > 0)];
  const count = Math.max(...lists.map((list) => list.length / 2));
  const lines = Array.from({ length: count }, (_, index) => {
    const offsets = new Set(lists.map((list) => list.subarray(index * 2, index * 2 + 2).join()));
    const offset = offsets.size === 1 ? `(${[...offsets]})` : `offsets[direction][${index}]`;
    return [`probe${index}`, `${unit}${index} = ${next} + ${offset}`];
  });
  return Object.fromEntries(lines);
}

export function listingOf(mover: Mover): MazeListing {
  const { rules, surface } = mover;
  const names = namesOf(rules);
  const { unit, checkedX, checkedY, offset } = names;
  const probeLines = probeStatements(mover, names);
  const walls = valueSetText(surface.readsPixels ? rules.wallColours : rules.walls);
  const routines: Record<string, Statements> = {
    [names.move]: moveStatements(mover, names),
    tryTurn: turnStatements(mover, names),
    isColliding: {
      getProbes: `${names.getProbes}()`,
      copy: `for each ${unit}: ${checkedX}, Y = ${unit}`,
      isWall: '  isWall()',
      exit: '  if isCollid: return',
    },
    [names.getProbes]: probeLines,
    isWall: {
      bounds:
        surface.wallOutside !== undefined &&
        `if off ${names.field}: ${surface.wallOutside ? 'isCollid = 1; ' : ''}return`,
      getOffset: `${names.getOffset}()`,
      compare: `if ${names.memory}[${offset}] in ${walls || 'nothing'}: isCollid = 1`,
    },
    [names.getOffset]: { sum: `${offset} = ${formula(surface, checkedX, checkedY)}` },
    [names.stop]: { halt: 'velocityX = 0; velocityY = 0', reset: 'isCollid = 0' },
  };
  const listing: ListingLine[] = [];
  const lineOf = new Map<string, number>();
  for (const [routine, statements] of Object.entries(routines)) {
    for (const [name, text] of Object.entries(statements)) {
      if (text) lineOf.set(name, listing.push({ name, routine, text }) - 1);
    }
  }
  const probeNames = Object.keys(probeLines).map((_, index) => `${unit}${index}`);
  const pairs = [names.position, 'velocity', names.next, ...probeNames];
  const words = [...pairs.flatMap((name) => [`${name}X`, `${name}Y`]), checkedX, checkedY, offset];
  const variables = words.map((name): Variable => {
    return { name, bits: rules.wordBits, signed: name.startsWith('velocity') };
  });
  if (surface.readsPixels) variables.push({ name: 'colour', bits: 8 });
  variables.push({ name: 'isCollid', bits: rules.wordBits });
  return { names, listing, lineOf, variables };
}
