import fc from 'fast-check';
import { InputError } from '../../src/base/errors.ts';

/** Mutations for each reader. TILEPROBE_FUZZ=100000 is the full run. */
export const FUZZ_RUNS = Number(process.env.TILEPROBE_FUZZ ?? 1500);
/** A timeout for a test that calls `fuzz`. */
export const FUZZ_TIMEOUT = 120_000 + FUZZ_RUNS * 50;

const HANG_MS = 5000;
const AWKWARD = [
  ...'0 -1 255 256 4096 4097 65536 4294967296 1e308 0.5 null true "" [] {} __proto__'.split(' '),
  ...'"\'\\,;:=<>/[]{}()#&%$*\n\r\t\0 é\uFEFF',
].map((text) => Buffer.from(text));

const splice = (bytes, at, length, insert) =>
  Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + length)]);
const awkward = (choice) => AWKWARD[choice % AWKWARD.length];

/** The run of letters and digits around `at`. */
function wordAt(bytes, at) {
  const isWord = (index) => /\w/.test(String.fromCharCode(bytes[index] ?? 0));
  let [start, end] = [at, at];
  while (isWord(start - 1)) start--;
  while (isWord(end)) end++;
  return [start, end - start];
}

const EDITS = [
  (bytes, at, choice) => splice(bytes, at, 1, Buffer.of(choice & 255)),
  (bytes, at, choice) => splice(bytes, at, 1, Buffer.of((bytes[at] ?? 0) ^ (1 << (choice & 7)))),
  (bytes, at, choice) => splice(bytes, at, 1 + (choice & 15), Buffer.of()),
  (bytes, at, choice) => splice(bytes, at, 0, awkward(choice)),
  (bytes, at, choice) => splice(bytes, ...wordAt(bytes, at), awkward(choice)),
  (bytes, at, choice) => splice(bytes, ...wordAt(bytes, at), Buffer.from(String(choice % 20))),
  (bytes, at, choice) => splice(bytes, at, 0, bytes.subarray(at, at + 1 + (choice & 63))),
  (bytes, at, choice) => splice(bytes, at, 0, bytes.subarray(choice % (at + 1)).subarray(0, 24)),
  (bytes, at) => bytes.subarray(0, at),
];

const anyNumber = fc.noBias(fc.nat());
const mutation = fc.tuple(
  anyNumber,
  fc.array(fc.tuple(anyNumber, anyNumber, anyNumber), { minLength: 1, maxLength: 3 }),
);

/**
 * Gives `read` seeded mutations of `samples` (strings or bytes). Each must give a result or an
 * `InputError`, soon. Returns how many were `accepted` and `refused`.
 */
export async function fuzz(samples, read, runs = FUZZ_RUNS) {
  const outcomes = { accepted: 0, refused: 0 };
  const property = fc.asyncProperty(mutation, async ([sample, edits]) => {
    const mutated = edits.reduce(
      (bytes, [edit, at, choice]) =>
        EDITS[edit % EDITS.length](bytes, at % (bytes.length + 1), choice),
      Buffer.from(samples[sample % samples.length]),
    );
    const failure = (what, cause) =>
      new Error(`${what} on ${JSON.stringify(mutated.toString('latin1'))}`, { cause });
    const start = performance.now();
    try {
      await read(new Uint8Array(mutated));
      outcomes.accepted++;
    } catch (error) {
      if (!(error instanceof InputError)) throw failure(error, error);
      outcomes.refused++;
    }
    if (performance.now() - start > HANG_MS) throw failure('A hang');
  });
  await fc.assert(property, { numRuns: runs, endOnFailure: true });
  return outcomes;
}
