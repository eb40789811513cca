import type { Point, Rect } from '../base/geometry.ts';
import { clamp } from '../base/numbers.ts';
import { type Level, type Maze, rowLength } from './level.ts';
import { MODE_13H, type Offset } from './maze-rules.ts';
import {
  decodeField,
  encodeField,
  isOwnField,
  isPlaceField,
  type PlaceField,
  ROOM,
} from './object-fields.ts';
import {
  fieldsOf,
  type ObjectLink,
  type ObjectList,
  type ObjectRecord,
  type ObjectsRead,
} from './objects.ts';

/** What one row adds to a cell's index, or to a screen offset. */
function lengthOf(level: Maze, name: PlaceField): number {
  return name === 'cell' ? rowLength(level) : (level.rules.screenSize ?? MODE_13H)[0];
}

/** The screen pixel of cell 0,0. An actor stands on a cell with its hit box, not its sprite. */
function cornerOf({ rules }: Maze, { actor }: ObjectLink): Offset {
  const [left, top] = actor === undefined ? [0, 0] : rules.hitBox;
  return [rules.origin[0] - left, rules.origin[1] - top];
}

/** An object's top left, in screen pixels. */
export function positionOf(level: Maze, list: ObjectLink, record: ObjectRecord): Point {
  const [[left, top], [across, down]] = [cornerOf(level, list), level.rules.tileSize];
  const at = { x: 0, y: 0 };
  fieldsOf(list).forEach((field, index) => {
    const { name } = field;
    const value = decodeField(field, record[index]);
    if (name === 'x' || name === 'y') at[name] = value;
    else if (name === 'column') at.x = left + value * across;
    else if (name === 'row') at.y = top + value * down;
    else if (isPlaceField(name)) {
      const line = Math.floor(value / lengthOf(level, name));
      const along = value - line * lengthOf(level, name);
      [at.x, at.y] = name === 'cell' ? [left + along * across, top + line * down] : [along, line];
    }
  });
  return at;
}

/** The record as near to a screen pixel as its fields can put it. A field that is right already stays. */
export function movedTo(
  level: Maze,
  list: ObjectLink,
  record: ObjectRecord,
  { x, y }: Point,
): ObjectRecord {
  const [[left, top], [across, down]] = [cornerOf(level, list), level.rules.tileSize];
  const [column, row] = [Math.round((x - left) / across), Math.round((y - top) / down)];
  const inRows = (name: PlaceField, along: number, line: number) => {
    const length = lengthOf(level, name);
    return line * length + clamp(along, 0, length - 1);
  };
  const meant = {
    x,
    y,
    column,
    row,
    offset: inRows('offset', x, y),
    cell: inRows('cell', column, row),
  };
  return fieldsOf(list).map((field, index) => {
    if (!isPlaceField(field.name)) return record[index];
    const value = meant[field.name];
    return decodeField(field, record[index]) === value ? record[index] : encodeField(field, value);
  });
}

/** A record for a new object, which is otherwise like `model`. */
export function newRecord(
  level: Maze,
  list: ObjectList,
  at: Point,
  model = list.records?.at(-1),
): ObjectRecord {
  const blank = fieldsOf(list).map(({ name }) => (name === ROOM ? list.room! : 0));
  return movedTo(level, list, model ?? blank, at);
}

/** What an object covers, in level pixels. */
export function objectRect(level: Maze, list: ObjectLink, record: ObjectRecord): Rect {
  const { origin, tileSize } = level.rules;
  const [{ x, y }, [width, height]] = [positionOf(level, list, record), list.size ?? tileSize];
  return { x: x - origin[0], y: y - origin[1], width, height };
}

/** The records that the source should hold. Those of a start follow the rules. */
export function recordsOf(level: Level, list: ObjectList): ObjectRecord[] | undefined {
  const { records, actor } = list;
  if (level.kind !== 'maze' || actor === undefined || !records?.length) return records;
  const { player, start, actors } = level.rules;
  const [x, y] =
    (actor === player ? start : actors.find(({ name }) => name === actor)?.start) ?? [];
  if (x === undefined || y === undefined) return records;
  return records.with(0, movedTo(level, list, records[0], { x, y }));
}

/** What changes when one of the level's lists is given these records. A start moves to its record. */
export function withRecords(
  level: Level,
  index: number,
  read: Pick<ObjectsRead, 'records'> & Partial<ObjectsRead>,
): Partial<Level> {
  const list = { ...level.objects![index], ...read };
  const objects = level.objects!.with(index, list);
  if (level.kind !== 'maze' || list.actor === undefined || !list.records[0]) return { objects };
  const { x, y } = positionOf(level, list, list.records[0]);
  const { rules } = level;
  const start: Offset = [x, y];
  const actors = rules.actors.map((each) => (each.name === list.actor ? { ...each, start } : each));
  return {
    objects,
    rules: list.actor === rules.player ? { ...rules, start } : { ...rules, actors },
  };
}

/** What changes when one object is given another record, is added after the last, or without one is deleted. */
export function withObject(
  level: Level,
  list: number,
  index: number,
  record?: ObjectRecord,
): Partial<Level> {
  const records = recordsOf(level, level.objects![list]) ?? [];
  return withRecords(level, list, {
    records: records.toSpliced(index, 1, ...(record ? [record] : [])),
  });
}

/** "type COIN, speed 2": the fields that do not say where it is. */
export function describeRecord(list: ObjectList, record: ObjectRecord): string {
  const parts = fieldsOf(list).flatMap(({ name }, field) =>
    isOwnField(name) ? `${name} ${list.names?.[field]?.[record[field]] ?? record[field]}` : [],
  );
  return parts.join(', ');
}
