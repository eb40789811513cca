import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hex } from '../../src/base/numbers.ts';
import { CLI } from '../../test/support/cli.ts';
import { ms, type Suite, timeProcess, within } from '../suite.ts';

const MEGABYTE = 1 << 20;

function rowsOf(width: number, height: number, seed = 1): number[][] {
  const next = () => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 28;
  return Array.from({ length: height }, () => Array.from({ length: width }, next));
}

const LANGUAGES: Record<string, (label: string, rows: number[][]) => string> = {
  asm: (label, rows) =>
    `${label}:\n${rows.map((row, index) => `    db ${row.map((byte) => hex(byte)).join(', ')} ; row ${index}\n`).join('')}`,
  c: (label, rows) =>
    `const unsigned char ${label}[${rows.length}][${rows[0].length}] = {\n${rows.map((row) => `  {${row.join(',')}},\n`).join('')}};\n`,
  py: (label, rows) =>
    `${label} = [\n${rows.map((row) => `    "${row.map((byte) => '#. o'[byte & 3]).join('')}",\n`).join('')}]\n`,
};

/** Half routines and half sprites, as in a game that has grown for years. */
function routine(index: number): string {
  const code = `    mov ax, [position + ${index}] ; fetch\n    cmp ax, LIMIT_${index}\n    jne .done\n    call step_${index}\n`;
  return `LIMIT_${index} equ ${index}\nstep_${index}:\n${code.repeat(4)}.done:\n    ret\n${LANGUAGES.asm(`sprite_${index}`, rowsOf(8, 8, index))}`;
}

const STATEMENTS = (index: number) => [
  `next = step_${index}(x + speed * dx, y + speed * dy)`,
  `draw(sprites[frame % 4], next, "ghost ${index}")`,
  `score += bonus(pellets[next], ${index})`,
  `play(sounds[${index % 7}], volume / 2)`,
];

/** The same in the languages that have lists. */
const FUNCTIONS: Record<string, (index: number) => string> = {
  c: (index) =>
    `#define LIMIT_${index} ${index}\nint step_${index}(int x, int y) {\n${`  if (x < LIMIT_${index}) {\n    ${STATEMENTS(index).join(';\n    ')};\n  }\n`.repeat(2)}  return next;\n}\n${LANGUAGES.c(`sprite_${index}`, rowsOf(8, 8, index))}`,
  py: (index) =>
    `LIMIT_${index} = ${index}\ndef step_${index}(x, y):\n${`  if x < LIMIT_${index}:\n    ${STATEMENTS(index).join('\n    ')}\n`.repeat(2)}  return next\n${LANGUAGES.py(`sprite_${index}`, rowsOf(8, 8, index))}`,
};

function megabyteOf(piece: (index: number) => string): string {
  let text = '';
  for (let index = 0; text.length < MEGABYTE; index++) text += piece(index);
  return text;
}

const suite: Suite = (report, folder) => {
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const time = (args: string[], runs?: number) =>
    timeProcess([process.execPath, CLI, ...args], folder, runs);
  const listings = [
    ...Object.entries(LANGUAGES).map(
      ([extension, spell]) =>
        [
          `levels.${extension}`,
          '40x25 tables',
          (index: number) => spell(`level_${index}`, rowsOf(40, 25, index)),
        ] as const,
    ),
    ...Object.entries({ asm: routine, ...FUNCTIONS }).map(
      ([extension, piece]) => [`game.${extension}`, 'code and sprites', piece] as const,
    ),
  ];
  for (const [name, what, piece] of listings) {
    write(name, megabyteOf(piece));
    report(within(`tables, 1 MB of ${what} (${name})`, time(['tables', name, '--json']).time, 600));
  }

  write('restore.cjs', `require('node:fs').copyFileSync('original', 'maze.asm');`);
  write('original', 'maze:\n%rep 4096\n    times 4096 db 0\n%endrep\n');
  writeFileSync(join(folder, 'painted.bin'), new Uint8Array(4096 ** 2).with(5_000_000, 7));
  const into = ['convert', 'painted.bin', 'maze.asm', '--width', '4096', '--into', 'maze'];
  const repeat = timeProcess([process.execPath, '-r', './restore.cjs', CLI, ...into], folder, 3);
  report({
    work: 'write back one cell, 4096x4096 in a %rep',
    result: `${ms(repeat.time)}, ${repeat.megabytes} MB`,
  });

  for (const [width, height] of [
    [40, 25],
    [128, 80],
    [2048, 2048],
  ]) {
    const rows = rowsOf(width, height);
    const runs = width > 1000 ? 1 : 5;
    for (const extension of ['asm', 'c']) {
      const name = `maze.${extension}`;
      const show = (work: string, figure: { time: number; megabytes: number }) =>
        report({
          work: `${work}, ${width}x${height} in ${name}`,
          result: `${ms(figure.time)}, ${figure.megabytes} MB`,
        });
      const text = LANGUAGES[extension]('maze', rows);
      write(name, text);
      show('read', time(['convert', name, 'maze.bin'], runs));
      // Each run needs a cell to change, so the source is put back by a module loaded first.
      write('original', text);
      write('restore.cjs', `require('node:fs').copyFileSync('original', '${name}');`);
      write('painted.csv', rows.with(1, rows[1].with(1, 0xee)).join('\n'));
      show(
        'write back one cell',
        timeProcess(
          [
            process.execPath,
            '-r',
            './restore.cjs',
            CLI,
            'convert',
            'painted.csv',
            name,
            '--into',
            'maze',
          ],
          folder,
          runs,
        ),
      );
    }
  }
};

export default suite;
