export const MAX_SIDE = 4096;
/** Of a 16-bit cell. */
export const MAX_VALUE = 0xffff;
/** For an input file, and for what it unpacks or expands to. */
export const MAX_INPUT_BYTES = 64 * 1024 * 1024;
