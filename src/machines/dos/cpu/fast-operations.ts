// What `runFast` does itself. Jumps come first, and what sets the flags last. They are constants
// because the build puts those in as numbers, which a jump table needs, and leaves an enum as it is.
export const NONE = 0;
export const JUMP = 1;
export const LOOP = 2;
export const JCXZ = 3;
export const MOVE = 4;
export const MOVE_STRING = 5;
export const NOT = 6;
export const ADD = 7;
export const SUBTRACT = 8;
export const AND = 9;
export const OR = 10;
export const XOR = 11;
export const INCREMENT = 12;
export const DECREMENT = 13;
export const SHIFT_LEFT = 14;
export const SHIFT_RIGHT = 15;
