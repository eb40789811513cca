import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { expect, test } from 'vitest';
import { DEFAULT_PLAYFIELD_RULES as rules, maskText } from '../../src/level/playfield-rules.ts';
import { doesCollide } from '../../src/playfield/collide.ts';
import { fieldOf, gridOf } from '../../src/playfield/field.ts';
import { clearRows, lockPiece } from '../../src/playfield/lock.ts';
import { cellsOf, fieldMaskAt } from '../../src/playfield/masks.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';

const CASES = 120_000;
const [CASE_BYTES, ANSWER_BYTES] = [220, 405];
const MASKS = rules.pieces.flatMap(({ masks }) => masks.map(Number));

function seededCases() {
  const generator = xoroshiro128plus(3);
  const between = (low, high) => uniformInt(generator, low, high);
  const pool = Buffer.from(Array.from({ length: 4096 }, () => between(1, 255)));
  const input = Buffer.alloc(CASES * CASE_BYTES);
  for (let at = 0; at < input.length; at += CASE_BYTES) {
    pool.copy(input.subarray(at, at + CASE_BYTES), 0, between(0, 4096 - CASE_BYTES));
    const [x, y] = [between(-2, 12), between(-3, 22)];
    const mask = between(0, 4) > 0 ? MASKS[between(0, MASKS.length - 1)] : between(0, 0xffff);
    // Rows are full, sparse or empty, and most cases have room for the piece, so that rows clear.
    for (let row = 0; row < 20; row++) {
      const holes = [0, 0, between(0, 1023), 1023][between(0, 3)];
      for (let column = 0; column < 10; column++) {
        if (holes & (1 << column)) input[at + row * 10 + column] = 0;
      }
    }
    for (const { column, row } of between(0, 5) > 0 ? cellsOf(rules, { x, y }, mask) : []) {
      if (column >= 0 && column < 10 && row >= 0 && row < 20) input[at + row * 10 + column] = 0;
    }
    input.writeInt8(x, at + 200);
    input.writeInt8(y, at + 201);
    input.writeUInt16LE(mask, at + 202);
  }
  return input;
}

function ourAnswer(bytes) {
  const field = fieldOf({ width: 10, height: 20, cells: new Uint8Array(bytes.subarray(0, 200)) });
  const masks = [maskText(bytes.readUInt16LE(202))];
  const piece = { name: 'X', masks, sprites: [[...bytes.subarray(204)]] };
  const pose = { piece, x: bytes.readInt8(200), y: bytes.readInt8(201), rotation: 0 };
  const fieldMask = fieldMaskAt(field, rules, pose.x, pose.y);
  const collides = doesCollide(field, rules, pose);
  const locked = collides ? { field, lost: 0 } : lockPiece(field, rules, pose);
  const after = collides ? { field, cleared: 0 } : clearRows(locked.field, rules, pose);
  const head = Buffer.of(fieldMask, fieldMask >> 8, Number(collides), locked.lost, after.cleared);
  return Buffer.concat([head, gridOf(locked.field).cells, gridOf(after.field).cells]);
}

test(
  'collision, locking and clearing agree with the rule in C',
  { timeout: 120_000 },
  (context) => {
    const program = join(scratch(), 'oracle.exe');
    const source = join(import.meta.dirname, 'oracle.c');
    execFileSync(needTool(context, 'gcc'), ['-O1', '-Wall', '-Werror', '-o', program, source]);
    const input = seededCases();
    const answers = execFileSync(program, { input, maxBuffer: CASES * ANSWER_BYTES + 1 });
    expect(answers).toHaveLength(CASES * ANSWER_BYTES);

    const seen = {};
    for (let index = 0; index < CASES; index++) {
      const theirs = answers.subarray(index * ANSWER_BYTES, (index + 1) * ANSWER_BYTES);
      const ours = ourAnswer(input.subarray(index * CASE_BYTES, (index + 1) * CASE_BYTES));
      if (!ours.equals(theirs)) expect([...ours], `case ${index}`).toEqual([...theirs]);
      const [, , collides, lost, cleared] = theirs;
      const kind = collides ? 'collision' : lost ? 'vanish' : `${cleared} cleared`;
      seen[kind] = (seen[kind] ?? 0) + 1;
    }
    expect(Object.keys(seen)).toHaveLength(7);
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(1000);
  },
);
