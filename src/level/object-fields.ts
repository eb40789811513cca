import { parseInteger } from '../base/numbers.ts';

/** The fields that place an object. Any other is carried along under its own name. */
const PLACE_FIELDS = ['x', 'y', 'column', 'row', 'offset', 'cell'] as const;
export type PlaceField = (typeof PLACE_FIELDS)[number];

/** A field that is of no interest, and need not be a number. */
export const IGNORED = '-';
export const ROOM = 'room';

/** One number of a record. What it says is `(value + plus) * times / over`, rounded down. */
export interface ObjectField {
  name: string;
  plus: number;
  times: number;
  over: number;
}

const FIELD = /^(-|[A-Za-z_]\w*)(?:([+-][$\w]+))?(?:([*/])([$\w]+))?$/;

/** "x", "type", "x/256" or "cell-0x2000". Undefined for anything else. */
export function parseField(text: string): ObjectField | undefined {
  const [, name, plus = '0', operator, factor = '1'] = FIELD.exec(text.replace(/\s/g, '')) ?? [];
  const [added, by] = [parseInteger(plus), parseInteger(factor)];
  if (!name || added === undefined || !by) return undefined;
  const known = [...PLACE_FIELDS, ROOM].find((each) => each === name.toLowerCase());
  const [times, over] = operator === '/' ? [1, by] : [by, 1];
  return { name: known ?? name, plus: added, times, over };
}

export function isPlaceField(name: string): name is PlaceField {
  return (PLACE_FIELDS as readonly string[]).includes(name);
}

/** Whether a field says what the object is, and not where. */
export function isOwnField(name: string): boolean {
  return !isPlaceField(name) && name !== ROOM && name !== IGNORED;
}

export function decodeField({ plus, times, over }: ObjectField, value: number): number {
  return Math.floor(((value + plus) * times) / over);
}

export function encodeField({ plus, times, over }: ObjectField, meant: number): number {
  return Math.round((meant * over) / times) - plus;
}

/** Why these are not the fields of a record, if they are not. */
export function faultInFields(texts: string[]): string | undefined {
  const odd = texts.find((text) => !parseField(text));
  if (odd !== undefined) return `"${odd}" is not a field, such as x, type or x/256`;
  const names = texts.map((text) => parseField(text)!.name).filter((name) => name !== IGNORED);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) return `two fields are called ${twice}`;
  const places = names.filter(isPlaceField).sort().join();
  const sound = ['x,y', 'column,row', 'row,x', 'column,y', 'offset', 'cell'];
  if (sound.includes(places)) return undefined;
  return 'the fields must give a place once: x and y, column and row, offset, or cell';
}
