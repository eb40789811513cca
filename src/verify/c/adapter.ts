import { InputError } from '../../base/errors.ts';
import { requireKind } from '../../level/kinds.ts';
import { type Level, rowLength } from '../../level/level.ts';
import { type CBindings, rootOf } from './bindings.ts';
import { USUAL_NAMES } from './hardware.ts';
import { lineDirective } from './preprocessed.ts';
import type { Unit } from './unit.ts';
import { sizeVariables } from './usual-names.ts';
import { type CVariable, signatureOf } from './variables.ts';

/** As driver.c numbers them. */
const PHASES = ['prepare', 'table', 'give', 'call'] as const;
type Phase = (typeof PHASES)[number];

interface Statement {
  phase: Phase;
  /** Whose code it is to the user, so that the compiler's complaint names it. */
  option: string;
  /** The variable that it is about. It goes into the file that can see that. */
  about: string;
  code: string;
}

/** The places in `tileprobe_in`. A maze has its velocity and direction after x and y. */
const INPUTS = { x: 0, y: 1, piece: 2, rotation: 3, mask: 4, velocityX: 2, velocityY: 3, way: 4 };

const ENTRY = 'tileprobe_adapter';

function filledIn(code: string): string {
  return code.replace(/\{(\w+)\}/g, (whole, name: string) => {
    if (name === 'row' || name === 'column') return `tileprobe_${name}`;
    return Object.hasOwn(INPUTS, name)
      ? `tileprobe_in[${INPUTS[name as keyof typeof INPUTS]}]`
      : whole;
  });
}

const assign = (to: string, value: string) => `${to} = (__typeof__(${to}))(${value});`;
const lengthOf = (array: string) => `(int)(sizeof (${array}) / sizeof (${array})[0])`;
const allocate = (pointer: string, count: number) =>
  `if (!${pointer}) ${assign(pointer, `tileprobe_allocate(${count} * sizeof *${pointer})`)}`;

function eachCell(width: number, height: number, cell: string, value: string): string {
  return `for (int {row} = 0; {row} < ${height}; {row}++) for (int {column} = 0; {column} < ${width}; {column}++) {
    __typeof__(${cell}) tileprobe_value = (__typeof__(${cell}))(${value});
    __builtin_memcpy((void *)&${cell}, (const void *)&tileprobe_value, sizeof tileprobe_value); }`;
}

interface Shape {
  width: number;
  height: number;
  /** From one row to the next. */
  stride: number;
  skip: number;
}

/** Gives a pointer its memory, or checks an array's size, and names a cell of either. */
function tableCode({ name, derivations }: CVariable, { width, height, stride, skip }: Shape) {
  const [outer, inner] = derivations;
  const tell = (...lengths: string[]) => `tileprobe_tell("size ${name}", ${lengths.join(', ')});`;
  if (!inner) {
    const count = skip + stride * (height - 1) + width;
    const check = `if (${lengthOf(name)} < ${count}) ${tell(lengthOf(name), '0')}`;
    return {
      prepare: outer === 'pointer' ? allocate(name, count) : check,
      cell: `${name}[${skip} + {row} * ${stride} + {column}]`,
    };
  }
  const rows = outer === 'array' ? lengthOf(name) : `${height}`;
  const columns = inner === 'array' ? lengthOf(`${name}[0]`) : `${stride}`;
  const isTurned = `(${width} != ${height} && ${rows} == ${width} && ${columns} == ${height})`;
  const fits = `(${rows} == ${height} && ${columns} == ${stride})`;
  const eachRow = `for (int {row} = 0; {row} < ${height}; {row}++) ${allocate(`${name}[{row}]`, stride)}`;
  return {
    prepare: [
      `if (!${fits} && !${isTurned}) ${tell(columns, rows)}`,
      outer === 'pointer' ? allocate(name, height) : '',
      inner === 'pointer' ? eachRow : '',
    ].join(' '),
    cell: `${name}[${isTurned} ? {column} : {row}][${isTurned} ? {row} : {column}]`,
  };
}

function statementsOf(level: Level, { unit, names, variables }: CBindings): Statement[] {
  const statements: Statement[] = [];
  const variableAt = (text: string) => variables.find(({ name }) => name === text.split('[')[0]);
  const add = (phase: Phase, option: string, about: string, code: string) =>
    void statements.push({ phase, option: `--${option}`, about, code });
  const give = (option: string, to: string | undefined, value: string) =>
    to && add('give', option, to, assign(to, value));

  function fill(phase: Phase, option: string, text: string, shape: Shape, value: string) {
    const variable = variableAt(text);
    const hasCell = text.includes('{');
    if (!hasCell && !variable?.derivations.length) {
      const reason = `--${option} ${text}: ${names.routine} uses no array or pointer of that name`;
      throw new InputError(reason, { file: unit.path });
    }
    const own = variable && (!hasCell || variable.derivations.includes('pointer'));
    const { prepare, cell } = own ? tableCode(variable, shape) : { prepare: '', cell: '' };
    add('prepare', option, text, prepare);
    add(phase, option, text, eachCell(shape.width, shape.height, hasCell ? text : cell, value));
  }

  for (const pointer of new Set(variables.flatMap(({ through }) => through))) {
    add('prepare', 'routine', pointer, allocate(pointer, 1));
  }
  const { width, height } = level.grid;
  const sizes = sizeVariables(names.table!, variables);
  for (const [name, size] of [
    [sizes.width, width],
    [sizes.height, height],
  ] as const) {
    if (name) add('prepare', 'table', name, `if (!${name}) ${assign(name, `${size}`)}`);
  }
  for (const text of names.init ?? []) {
    add('prepare', 'init', '', /^\w+$/.test(text) ? `${text}();` : `${text};`);
  }
  const shape = { width, height, stride: rowLength(level), skip: level.table.skip ?? 0 };
  fill('table', 'table', names.table!, shape, `tileprobe_in[{row} * ${width} + {column}]`);

  for (const axis of ['x', 'y'] as const) {
    const name = names[axis];
    if (!name) continue;
    const report = `tileprobe_tell("${axis}", (__typeof__(${name}))-1 < 0, sizeof (${name}));`;
    add('prepare', axis, name, report);
    give(axis, name, `{${axis}}`);
  }
  give('piece', names.piece, '{piece}');
  give('rotation', names.rotation, '{rotation}');
  if (names.mask && variableAt(names.mask)?.derivations.length) {
    const slot = '({row} * 4 + {column})';
    const { bitOrder } = requireKind(level, 'playfield', '--mask').rules;
    const bit = bitOrder === 'high-first' ? `(15 - ${slot})` : slot;
    const window = { width: 4, height: 4, stride: 4, skip: 0 };
    fill('give', 'mask', names.mask, window, `{mask} >> ${bit} & 1`);
  } else give('mask', names.mask, '{mask}');
  const velocity = names.velocity ? names.velocity.split(',') : [];
  velocity.forEach((name, axis) => give('velocity', name, `{velocity${'XY'[axis]}}`));
  if (names.heading) {
    const [name, values] = names.heading.split('=');
    const ways = `const int tileprobe_ways[4] = { ${values} };`;
    add('give', 'heading', name, `${ways} ${assign(name, 'tileprobe_ways[{way}]')}`);
  }
  give('result', names.result, '0');
  for (const text of names.set ?? []) add('give', 'set', text, `${text};`);

  const { parameters, returnsValue } = signatureOf(unit, names.routine!);
  const call = `${names.routine}(${parameters.map(({ name }) => name).join(', ')})`;
  const stopped = velocity.map((name) => `!${name}`).join(' && ');
  const answer = names.result || !returnsValue ? `(${call}, ${names.result || stopped})` : call;
  add('call', 'routine', '', `tileprobe_answer = ${names.invert ? '!' : '!!'}(${answer});`);
  const fieldMask = variableAt(names.fieldMask ?? 'fieldMask');
  if (fieldMask)
    add('call', 'field-mask', fieldMask.name, `tileprobe_keep_mask(&${fieldMask.name});`);
  return statements;
}

/** Each parameter as a variable that lasts from one call to the next. */
function parameterCode(unit: Unit, routine: string): string[] {
  return signatureOf(unit, routine).parameters.map(({ node, name, nameNode, isArray }) => {
    const from = nameNode.startIndex - node.startIndex;
    const [before, after] = [node.text.slice(0, from), node.text.slice(from + name.length)];
    // A reference is passed a variable just as a value is.
    const type = `${before}tileprobe_type_${name}${after}`.replace(/\b(const|register)\b|&/g, ' ');
    const kept = isArray
      ? `__typeof__(&(*(tileprobe_type_${name} *)0)[0])`
      : `tileprobe_type_${name}`;
    return `typedef ${type.replace(/\[\s*\]/, '[1]')}; static ${kept} ${name};`;
  });
}

/** The C to put after each file: it hands the routine its inputs, static ones too, and calls it. */
export function adaptersOf(level: Level, bindings: CBindings): Map<Unit, string> {
  const { unit: main, names, variables } = bindings;
  const unitOf = ({ about }: Statement) =>
    variables.find(({ name }) => rootOf(name) === rootOf(about))?.unit ?? main;
  const statements = statementsOf(level, bindings);
  const others = [...new Set(statements.map(unitOf))].filter((unit) => unit !== main);
  const head = (name: string) => `int ${name}(int tileprobe_phase, const int *tileprobe_in)`;
  const adapter = (unit: Unit, name: string, first: string[], last: string[] = []) =>
    [
      `${head(name)} { int tileprobe_answer = 0;`,
      ...first,
      ...statements
        .filter((each) => unitOf(each) === unit)
        .flatMap(({ phase, option, code }) => [
          lineDirective({ file: option, line: 1 }),
          `if (tileprobe_phase == ${PHASES.indexOf(phase)}) { ${filledIn(code).replaceAll('\n', ' ')} }`,
        ]),
      ...last,
      'return tileprobe_answer; }\n',
    ].join('\n');
  const calls = others.map(
    (_, at) => `${head(`${ENTRY}_${at}`)}; ${ENTRY}_${at}(tileprobe_phase, tileprobe_in);`,
  );
  return new Map([
    [main, adapter(main, ENTRY, parameterCode(main, names.routine!), calls)],
    ...others.map((unit, at) => [unit, adapter(unit, `${ENTRY}_${at}`, [])] as const),
  ]);
}

/** What an adapter needs of its unit. It is not parsed, since the grammar lacks `__typeof__`. */
export function namesUsedBy(adapter: string, unit: Unit, bindings: CBindings): string[] {
  const { parameters } = signatureOf(bindings.unit, bindings.names.routine!);
  const hidden = unit === bindings.unit ? parameters.map(({ name }) => name) : [];
  const names = adapter.replace(/^#.*|"[^"]*"/gm, '').match(/(?<![\w.]|->)\w+/g) ?? [];
  return names.filter(
    (name) => (unit.byName.has(name) || USUAL_NAMES.has(name)) && !hidden.includes(name),
  );
}
