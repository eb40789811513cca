import { counted } from '../base/words.ts';
import type { Maze } from '../level/level.ts';
import { IGNORED } from '../level/object-fields.ts';
import { describeRecord, positionOf } from '../level/object-places.ts';
import { fieldsOf, linkOf, nameOfList, type ObjectList } from '../level/objects.ts';

function objectsOf(level: Maze, list: ObjectList) {
  const { origin, tileSize } = level.rules;
  return (list.records ?? []).map((record, index) => {
    const { x, y } = positionOf(level, list, record);
    const [left, top] = list.actor === undefined ? [0, 0] : level.rules.hitBox;
    const [column, row] = [x + left, y + top].map((pixel, axis) =>
      Math.floor((pixel - origin[axis]) / tileSize[axis]),
    );
    const values = fieldsOf(list).flatMap(({ name }, field) =>
      name === IGNORED ? [] : [[name, record[field]]],
    );
    return {
      x,
      y,
      column,
      row,
      line: list.places?.[index]?.line,
      values: Object.fromEntries(values),
    };
  });
}

export function objectsJson(level: Maze, lists: ObjectList[]) {
  return lists.map((list) => ({ ...linkOf(list), objects: objectsOf(level, list) }));
}

export function objectsText(level: Maze, lists: ObjectList[]): string[] {
  return lists.flatMap((list) => {
    const objects = objectsOf(level, list);
    const room = list.room === undefined ? '' : `, room ${list.room}`;
    const size = list.actor === undefined ? counted(objects.length, 'object') : list.label;
    return [
      `${nameOfList(list)} in ${list.path}${room}: ${size}`,
      ...objects.map(({ x, y, column, row }, index) => {
        const cells = [
          String(index + 1).padStart(4),
          `${x},${y}`.padEnd(9),
          `cell ${column},${row}`.padEnd(12),
        ];
        return [...cells, describeRecord(list, list.records![index])].join('  ').trimEnd();
      }),
    ];
  });
}
