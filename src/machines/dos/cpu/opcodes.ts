/**
 * The opcode map, in Intel's notation. An operand is a register's name, or a letter for where it is
 * and one for its size.
 *
 * Where: E register or memory, G register, S segment register and M address, all from the ModRM
 * byte; Z register in the opcode; A accumulator; O memory at an offset; X memory at ds:si and Y at
 * es:di; I immediate; J jump.
 * Size: b byte, w word, v word or double word, s a byte that is sign-extended to that.
 */
type Form = string;

const ARITHMETIC = ['add', 'or', 'adc', 'sbb', 'and', 'sub', 'xor', 'cmp'];
const SHIFTS = ['rol', 'ror', 'rcl', 'rcr', 'shl', 'shr', 'shl', 'sar'];

/** A list is a group: the ModRM byte's middle field picks from it. 0x0f 0xNN is at 0x1NN. */
export const OPCODES: (Form | Form[] | undefined)[] = [];

function from(first: number, ...forms: (Form | Form[])[]): void {
  forms.forEach((form, index) => (OPCODES[first + index] = form));
}

const each = (names: string[], operands: string) => names.map((name) => `${name} ${operands}`);
const times = (count: number, form: Form): Form[] => Array(count).fill(form);
const bothSizes = (...names: string[]) => names.flatMap((name) => [`${name} -b`, `${name} -v`]);
const unary = (size: string) => [
  ...times(2, `test E${size} I${size}`),
  ...each(['not', 'neg', 'mul', 'imul', 'div', 'idiv'], `E${size}`),
];

ARITHMETIC.forEach((name, row) => {
  const operands = ['Eb Gb', 'Ev Gv', 'Gb Eb', 'Gv Ev', 'Ab Ib', 'Av Iv'];
  from(row * 8, ...operands.map((pair) => `${name} ${pair}`));
});
from(0x06, 'push es', 'pop es');
from(0x0e, 'push cs');
from(0x16, 'push ss', 'pop ss');
from(0x1e, 'push ds', 'pop ds');
['daa', 'das', 'aaa', 'aas'].forEach((name, row) => from(0x27 + row * 8, `${name} Ab`));
from(0x40, ...['inc Zv 1', 'dec Zv 1', 'push Zv', 'pop Zv'].flatMap((form) => times(8, form)));
from(0x60, 'pusha', 'popa', 'bound Gv Mv');
from(0x68, 'push Iv', 'imul3 Gv Ev Iv', 'push Is', 'imul3 Gv Ev Is', ...bothSizes('ins', 'outs'));
from(0x70, ...times(16, 'jcc Js'));
from(0x80, ...['Eb Ib', 'Ev Iv', 'Eb Ib', 'Ev Is'].map((pair) => each(ARITHMETIC, pair)));
from(0x84, 'test Eb Gb', 'test Ev Gv', 'xchg Eb Gb', 'xchg Ev Gv');
from(0x88, 'mov Eb Gb', 'mov Ev Gv', 'mov Gb Eb', 'mov Gv Ev');
from(0x8c, 'mov Ew Sw', 'lea Gv Mv', 'mov Sw Ew', ['pop Ev']);
from(0x90, 'nop', ...times(7, 'xchg Zv Av'));
from(0x98, 'cbw Av', 'cwd Av', 'callFar Iv Iw', 'nop', 'pushf', 'popf', 'sahf', 'lahf');
from(0xa0, 'mov Ab Ob', 'mov Av Ov', 'mov Ob Ab', 'mov Ov Av', ...bothSizes('movs', 'cmps'));
from(0xa8, 'test Ab Ib', 'test Av Iv');
from(0xaa, 'stos Yb Ab', 'stos Yv Av', 'lods Ab Xb', 'lods Av Xv', ...bothSizes('scas'));
from(0xb0, ...times(8, 'mov Zb Ib'), ...times(8, 'mov Zv Iv'));
from(0xc0, each(SHIFTS, 'Eb Ib'), each(SHIFTS, 'Ev Ib'), 'ret -v Iw', 'ret');
from(0xc4, 'les Gv Mv', 'lds Gv Mv', ['mov Eb Ib'], ['mov Ev Iv']);
from(0xc8, 'enter -v Iw Ib', 'leave', 'retf -v Iw', 'retf', 'int3', 'int Ib', 'into', 'iret');
from(0xd0, ...['Eb 1', 'Ev 1', 'Eb cl', 'Ev cl'].map((pair) => each(SHIFTS, pair)));
from(0xd4, 'aam Ab Ib', 'aad Ab Ib', 'salc Ab', 'xlat Ab', ...times(8, 'fpu'));
from(0xe0, 'loopne Js', 'loope Js', 'loop Js', 'jcxz Js');
from(0xe4, 'in Ab Ib', 'in Av Ib', 'out Ab Ib', 'out Av Ib');
from(0xe8, 'call Jv', 'jmp Jv', 'jmpFar Iv Iw', 'jmp Js');
from(0xec, 'in Ab dx', 'in Av dx', 'out Ab dx', 'out Av dx');
// No program has a use for 0xf1, so the BIOS's own handlers use it to reach the board.
from(0xf1, 'service Ib');
from(0xf4, 'hlt', 'cmc', unary('b'), unary('v'), 'clc', 'stc', 'cli', 'sti', 'cld', 'std');
from(0xfe, ['inc Eb 1', 'dec Eb 1']);
const indirect = ['callAt Ev', 'callFarAt Mv', 'jmpAt Ev', 'jmpFarAt Mv'];
from(0xff, ['inc Ev 1', 'dec Ev 1', ...indirect, 'push Ev']);

from(0x100, ...times(2, 'system'));
from(0x120, ...times(4, 'system'));
from(0x131, 'rdtsc');
from(0x180, ...times(16, 'jcc Jv'), ...times(16, 'setcc Eb'));
from(0x1a0, 'push fs', 'pop fs', 'system', 'bt Ev Gv', 'shld Ev Gv Ib', 'shld Ev Gv');
from(0x1a8, 'push gs', 'pop gs');
from(0x1ab, 'bts Ev Gv', 'shrd Ev Gv Ib', 'shrd Ev Gv');
from(0x1af, 'imul2 Gv Ev');
from(0x1b2, 'lss Gv Mv', 'btr Ev Gv', 'lfs Gv Mv', 'lgs Gv Mv', 'mov Gv Eb', 'mov Gv Ew');
from(0x1ba, [...times(4, 'invalid'), ...each(['bt', 'bts', 'btr', 'btc'], 'Ev Ib')]);
from(0x1bb, 'btc Ev Gv', 'bsf Gv Ev', 'bsr Gv Ev', 'movsx Gv Eb', 'movsx Gv Ew');
from(0x1c0, 'xadd Eb Gb', 'xadd Ev Gv');
from(0x1c8, ...times(8, 'bswap Zv'));
