import { InputError } from '../../base/errors.ts';
import { isRecord, type KeyPath, ValueError } from '../../base/schema.ts';
import { readJson } from '../json.ts';
import {
  chunkFrom,
  type Fields,
  layerFrom,
  mapFrom,
  MAX_GROUP_DEPTH,
  textOf,
  type TiledMap,
  tilesetFrom,
} from './map.ts';

const MAX_LISTS = 400_000;

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/**
 * Parsed, a list of ids takes eight bytes a cell. So each is cut out as text, and its place in
 * `lists` is left behind, with its line ends so that errors still name the right line.
 */
function cutOutLists(text: string): { rest: string; lists: string[] } {
  const lists: string[] = [];
  let rest = '';
  let end = 0;
  for (const { 0: whole, 1: list, index } of text.matchAll(/"data"\s*:\s*\[([\d\s,]*)\]/g)) {
    if (lists.length === MAX_LISTS) throw new InputError('it has more chunks than any map');
    rest += `${text.slice(end, index)}"data":${lists.length}${'\n'.repeat(countLines(whole))}`;
    lists.push(list);
    end = index + whole.length;
  }
  return { rest: rest + text.slice(end), lists };
}

function recordsIn(parent: Fields, key: string, path: KeyPath): Fields[] {
  const list = parent[key] ?? [];
  if (Array.isArray(list) && list.every(isRecord)) return list;
  throw new ValueError([...path, key], 'expected a list of objects');
}

function mapOf(json: unknown, lists: string[]): TiledMap {
  if (!isRecord(json) || json.layers === undefined) {
    throw new InputError('this is not a Tiled map: it has no "layers"');
  }
  const map = mapFrom(json);
  map.tilesets = recordsIn(json, 'tilesets', []).map(tilesetFrom);

  const dataOf = ({ data }: Fields, path: KeyPath) => {
    const text = typeof data === 'number' ? lists[data] : data;
    if (typeof text === 'string') return text;
    throw new ValueError([...path, 'data'], 'expected a list of tile ids, or base64');
  };
  const addTileLayer = (fields: Fields, groups: string[], path: KeyPath) => {
    const chunks =
      fields.data === undefined && (map.infinite || fields.chunks)
        ? recordsIn(fields, 'chunks', path).map((chunk, index) =>
            chunkFrom(chunk, dataOf(chunk, [...path, 'chunks', index])),
          )
        : [chunkFrom(fields, dataOf(fields, path))];
    const [encoding, compression] = [textOf(fields.encoding) || 'csv', textOf(fields.compression)];
    map.layers.push({ ...layerFrom(fields, groups), encoding, compression, chunks });
  };
  const addLayers = (parent: Fields, groups: string[], path: KeyPath) => {
    if (groups.length > MAX_GROUP_DEPTH) throw new InputError('groups are nested too deeply');
    map.hasProperties ||= Boolean(parent.properties);
    recordsIn(parent, 'layers', path).forEach((fields, index) => {
      const here = [...path, 'layers', index];
      map.hasProperties ||= Boolean(fields.properties);
      if (fields.type === 'group') addLayers(fields, [...groups, textOf(fields.name)], here);
      else if (fields.type === 'tilelayer') addTileLayer(fields, groups, here);
      else map.otherLayers++;
    });
  };
  addLayers(json, [], []);
  return map;
}

export function parseTmj(text: string): TiledMap {
  const { rest, lists } = cutOutLists(text);
  return readJson(rest, (json) => mapOf(json, lists));
}
