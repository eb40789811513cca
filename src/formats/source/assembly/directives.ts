import { type Encode, petscii, screenCode } from '../syntax/character-maps.ts';
import type { ConditionTest } from '../syntax/conditions.ts';
import { highByte, lowByte } from '../syntax/operators.ts';

export interface DataDirective {
  role: 'data';
  size: number;
  /** `fill` takes a count and a value, `hex` bare digits, `reserve` only a count. */
  takes: 'items' | 'strings' | 'fill' | 'reserve' | 'hex';
  endsWithZero?: boolean;
  encode?: Encode;
  /** What is stored of each value. */
  part?: (value: number) => number;
}

export type Directive =
  | DataDirective
  | { role: 'if' | 'elif'; test: ConditionTest }
  | {
      role: 'define';
      kind: 'text' | 'value' | 'expanded' | 'undefined' | 'opaque';
      ignoresCase?: boolean;
    }
  | { role: 'binary'; isCountFirst?: boolean }
  | { role: DirectiveRole };

type DirectiveRole =
  | 'times'
  | 'else'
  | 'endif'
  | 'include'
  | 'charmap'
  | 'radix'
  | 'scramble'
  | 'scope'
  | 'endscope'
  /** These open a block. An `opaque` one is a loop that is not followed. */
  | 'macro'
  | 'repeat'
  | 'opaque'
  | 'struct'
  | 'enum'
  | 'endblock'
  /** `label` makes a label of the name before it, `neutral` does nothing to a table. */
  | 'label'
  | 'neutral'
  /** Names labels that belong to the macro. */
  | 'local'
  | 'boundary'
  | 'code'
  | 'unreadable';

const DIRECTIVES = new Map<string, Directive>();

/** `*db` stands for db, .db, !db, %db and #db. */
function list(names: string, directive: Directive): void {
  for (const name of names.trim().split(/\s+/)) {
    const spellings =
      name[0] === '*' ? ['', '.', '!', '%', '#'].map((mark) => mark + name.slice(1)) : [name];
    for (const spelling of spellings) DIRECTIVES.set(spelling, directive);
  }
}

const data = (size: number, takes: DataDirective['takes'], more = {}): DataDirective => ({
  role: 'data',
  size,
  takes,
  ...more,
});

list(
  `*db *byte sbyte .byt *defb dc.b .dc.b fcb .fcb !by !8 !08 .by .char dm *defm .text !text !tx !raw`,
  data(1, 'items'),
);
list(
  '*dw *word sword *defw dc.w .dc.w fdb !wo !16 .half .hword .short .2byte .addr .sint',
  data(2, 'items'),
);
list('*dd *dword sdword .long .int .4byte dc.l .dc.l !32 dl', data(4, 'items'));
list('.lobytes', data(1, 'items', { part: lowByte }));
list('.hibytes', data(1, 'items', { part: highByte }));
list('dq qword .quad', data(8, 'items'));
list('!scr', data(1, 'items', { encode: screenCode }));
list('!pet', data(1, 'items', { encode: petscii }));
list('.ascii', data(1, 'strings'));
list('.asciiz .asciz .string .null', data(1, 'strings', { endsWithZero: true }));
list('*hex !h', data(1, 'hex'));
list('.res *ds ds.b *defs .dsb dcb.b .space .skip .zero .fill !fill !fi', data(1, 'fill'));
list('resb', data(1, 'reserve'));
list('resw ds.w .dsw', data(2, 'reserve'));
list('resd resq ds.l real4 real8 dt .float .double .rs', data(4, 'reserve'));
list('times', { role: 'times' });
list('*incbin .binary', { role: 'binary' });
list('!bin !binary', { role: 'binary', isCountFirst: true });

const TESTS: [string, ConditionTest][] = [
  ['if ifne', 'value'],
  ['ife ifeq ifn', 'zero'],
  ['ifdef ifconst', 'defined'],
  ['ifndef ifnconst ifnotdef', 'undefined'],
  [
    'ifidn ifidni ifnidn ifnidni ifdif ifdifi ifb ifnb ifblank ifnblank ifref ifnref ifused ifnused',
    'unknown',
  ],
  [
    'ifnum ifnnum ifstr ifnstr ifid ifnid ifmacro ifnmacro ifctx ifempty ifnempty if1 if2',
    'unknown',
  ],
  ['ifc ifnc ifgt ifge iflt ifle ifp02 ifpc02 ifpsc02 ifp816', 'unknown'],
];
for (const [names, test] of TESTS) {
  for (const name of names.split(' ')) {
    list(`*${name}`, { role: 'if', test });
    list(`*el${name} *else${name} *els${name}`, { role: 'elif', test });
  }
}
list('*else', { role: 'else' });
list('*endif endc .endc .fi eif', { role: 'endif' });

list('*define .def .eqv', { role: 'define', kind: 'text' });
list('%xdefine', { role: 'define', kind: 'expanded' });
list('%assign def redef .equ .equiv .set !set .const .var .label !addr', {
  role: 'define',
  kind: 'value',
});
list('%defstr %deftok %defalias %strcat %strlen %substr', { role: 'define', kind: 'opaque' });
for (const name of ['define', 'xdefine', 'assign', 'defstr', 'deftok', 'defalias']) {
  list(`%i${name}`, { ...DIRECTIVES.get(`%${name}`), ignoresCase: true } as Directive);
}
list('*undef .undefine purge', { role: 'define', kind: 'undefined' });
list('*include !source !src', { role: 'include' });
list('*charmap newcharmap setcharmap !ct !convtab .enc .cdef .edef .encoding .feature', {
  role: 'charmap',
});
list('*radix', { role: 'radix' });
list('!xor .eor', { role: 'scramble' });

list('*macro %imacro mac .mac', { role: 'macro' });
list('%rep *rept *repeat dup .dup', { role: 'repeat' });
list('*for forc *irp *irpc *while .bfor !do', { role: 'opaque' });
list('*struct *struc *union', { role: 'struct' });
list('.enum', { role: 'enum' });
list(
  `*endm *endmacro .endmac .end_macro *endrep .endrepeat *endr repend rend edup .edup .next .endfor .endw
   .endwhile *ends endstruc .endstruct .endunion .endenum .ende endu`,
  { role: 'endblock' },
);
list('*proc .scope .block .weak module', { role: 'scope' });
list('endp .endproc .endscope .pend .bend .endweak endmodule', { role: 'endscope' });
list('label', { role: 'label' });
list('local .local', { role: 'local' });

list(
  `*global .globl *export .exportzp *import .importzp *extern extrn public .type .size *assert
   static_assert *echo .out *warning *list *nolist println includelib proto`,
  { role: 'neutral' },
);
list(
  `*section *segment seg seg.u .data .data? .code .bss .rodata .zeropage .kdata .ktext
   ideal model codeseg dataseg udataseg *org .pc *bank .stack .model *end *zone !zn *pad .here assume
   savesna savebin savetap subroutine`,
  { role: 'boundary' },
);
// The commonest mnemonics of x86, Z80, 6502, MIPS and ARM, but none that is a likely label or macro.
list(
  `*align alignb *even .balign .p2align bits use16 use32 cpu invoke
   mov movzx movsx xchg push pusha pushad pushf pop popa popad popf call ret retf iret int cli sti cld
   lea cmp add adc sub inc dec imul idiv and or xor shl shr sar rol ror nop hlt
   jmp je jne jz jnz jl jle jg jge ja jae jb jbe jc jnc js jns
   ld ldh jp jr djnz cp di ei reti halt
   lda ldx ldy sta stx sty jsr rts rti sei clc sec pha pla tax txa tay tya inx iny dex dey cpx cpy
   sbc ora eor asl lsr beq bne bcc bcs bpl bmi
   li la lw sw jal j addi addiu addu andi sll srl beqz bnez blt ble bgt bge syscall ldr`,
  { role: 'code' },
);
list('%rotate shift %exitrep *exitm *break .exitmacro .dbyt', {
  role: 'unreadable',
});

export function directiveOf(text: string | undefined): Directive | undefined {
  if (text === undefined) return undefined;
  const known = DIRECTIVES.get(text.toLowerCase());
  // NASM has dozens of tests. Each has its `%endif`, whether or not it can be worked out.
  const test = !known && text[0] === '%' && /^%(el)?if[a-z]+$/i.exec(text);
  return test ? { role: test[1] ? 'elif' : 'if', test: 'unknown' } : known;
}
