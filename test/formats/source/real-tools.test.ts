import { describe, expect, test } from 'vitest';
import { codec } from '../../../src/formats/source/codec.ts';
import { openTableBytes } from '../../../src/formats/source/table-bytes.ts';
import { assemble } from '../../support/assemble.ts';
import { inputFile } from '../../support/input-file.ts';
import { CASES } from './cases.ts';

const options = { label: 'maze' };

describe.for(CASES)('$tool: $name', ({ tool, name, width, height, text, beside }) => {
  const file = inputFile(name, text, beside);
  const build = (context, bytes) => assemble(context, tool, name, { ...beside, [name]: bytes });

  test('gives the bytes that the real tool gives', async (context) => {
    const { grid } = (await codec.read(file, options)).level;
    expect([grid.width, grid.height]).toEqual([width, height]);
    expect([...(await openTableBytes(file))('maze')]).toEqual(build(context, file.bytes));
  });

  test('is left as it is when nothing has changed', async () => {
    const { level } = await codec.read(file, options);
    expect((await codec.update(file, level, options)).bytes).toEqual(file.bytes);
  });

  test('takes each cell alone, and changes no other', async () => {
    const { level } = await codec.read(file, options);
    for (let index = 0; index < width * height; index++) {
      const cells = level.grid.cells.with(index, 0x22);
      const { bytes } = await codec.update(
        file,
        { ...level, grid: { width, height, cells } },
        options,
      );
      expect((await codec.read({ ...file, bytes }, options)).level.grid).toEqual({
        width,
        height,
        cells,
      });
    }
  });

  test('builds to the painted cells with the real tool', async (context) => {
    const { level } = await codec.read(file, options);
    const awkward = [0x22, 0x27, 0x5c, 0xc8, 0x01, 0x3b, 0x2c, 0x60, 0x37, 0xab, 0x7b];
    const cells = level.grid.cells.map((_, index) => awkward[index % awkward.length]);
    const { bytes } = await codec.update(
      file,
      { ...level, grid: { width, height, cells } },
      options,
    );
    const [before, after] = [build(context, file.bytes), build(context, bytes)];
    expect(after).toHaveLength(before.length);
    expect(after.filter((byte) => awkward.includes(byte))).toEqual([...cells]);
    expect((await codec.read({ ...file, bytes }, options)).level.grid.cells).toEqual(cells);
  });
});
