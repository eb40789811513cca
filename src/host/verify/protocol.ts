import { InputError } from '../../base/errors.ts';
import { parseInteger } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import { quoted } from '../../formats/text.ts';
import type { Kind, Level } from '../../level/level.ts';
import {
  type Answers,
  callsIn,
  describeCall,
  sizeOf,
  type TableContents,
  type Trial,
} from '../../verify/routine.ts';

const VERBS: Record<Kind, string> = { maze: 'move', playfield: 'piece' };
const LONGEST_REPLY = 200;
const VERDICTS = new Map(Object.entries({ 0: 0, 1: 1, false: 0, true: 1 }));

function tableLines(table: TableContents): string {
  if (ArrayBuffer.isView(table)) {
    return [...table].reduce(
      (text, byte, cell) => text + (byte ? `set ${cell} ${byte}\n` : ''),
      'fill 0\n',
    );
  }
  const { fill, except } = table;
  return `fill ${fill}\n${except ? `set ${except.cell} ${except.byte}\n` : ''}`;
}

/** What a harness reads, in pieces. */
export function* questions({ kind, grid }: Level, trials: Trial[]): Generator<string> {
  const verb = VERBS[kind];
  let text = `size ${grid.width} ${grid.height}\n`;
  for (const [number, { table, area, given }] of trials.entries()) {
    if (table !== trials[number - 1]?.table) text += tableLines(table);
    for (let y = area.y; y < area.y + area.height; y++) {
      const rest = ` ${y} ${given.join(' ')}\n`;
      for (let x = area.x; x < area.x + area.width; x++) text += `${verb} ${x}${rest}`;
      if (text.length < 1 << 15) continue;
      yield text;
      text = '';
    }
  }
  yield text;
}

/** Reads what a harness prints, however it is cut into pieces. */
export class ReplyReader {
  readonly answers: Answers[];
  readonly expected: number;
  count = 0;
  private trial = 0;
  private index = 0;
  private unfinished = '';
  private reportsMasks: boolean | undefined;

  constructor(private readonly trials: Trial[]) {
    this.answers = trials.map(({ area }) => ({ collides: new Uint8Array(sizeOf(area)) }));
    this.expected = callsIn(trials);
  }

  get isComplete(): boolean {
    return this.count === this.expected;
  }

  /** The first call that has no answer yet. */
  get pending(): string {
    return describeCall(this.trials[this.trial], this.index);
  }

  read(text: string): void {
    const lines = (this.unfinished + text).split(/[\r\n]/);
    this.unfinished = lines.pop()!;
    for (const line of lines) this.readLine(line.trim());
    if (this.unfinished.length > LONGEST_REPLY) this.refuse(this.unfinished);
  }

  private readLine(line: string): void {
    if (line === '') return;
    const [verdict, maskText, ...rest] = line.length === 1 ? [line] : line.split(/\s+/);
    const collides = VERDICTS.get(verdict.toLowerCase());
    const mask = maskText === undefined ? 0 : (parseInteger(maskText) ?? NaN);
    // A game's mask may be a signed word.
    const isMask = mask >= -0x8000 && mask <= 0xffff;
    if (this.isComplete || collides === undefined || !isMask || rest.length > 0) this.refuse(line);
    this.reportsMasks ??= maskText !== undefined;
    if (this.reportsMasks !== (maskText !== undefined)) {
      throw new InputError(`gave a fieldMask with only some of its answers, first ${this.pending}`);
    }
    const answers = this.answers[this.trial];
    answers.collides[this.index] = collides;
    if (this.reportsMasks) {
      (answers.fieldMasks ??= new Uint16Array(answers.collides.length))[this.index] = mask;
    }
    this.count++;
    if (++this.index === answers.collides.length) [this.trial, this.index] = [this.trial + 1, 0];
  }

  private refuse(line: string): never {
    throw new InputError(
      this.isComplete
        ? `printed ${quoted(line)} after answering all ${counted(this.expected, 'question')}. Only "move" and "piece" lines get an answer`
        : `printed ${quoted(line)} as its answer ${this.pending}. An answer is a line with 0 or 1, and perhaps a fieldMask; print anything else to standard error`,
    );
  }
}
