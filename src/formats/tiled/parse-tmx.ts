import { InputError } from '../../base/errors.ts';
import {
  type Chunk,
  chunkFrom,
  type Fields,
  layerFrom,
  mapFrom,
  numberOf,
  textOf,
  type TiledMap,
  type Tileset,
  tilesetFrom,
} from './map.ts';
import { parseXml } from './parse-xml.ts';

/** Besides the `<tile>` elements of cells. */
const MAX_ELEMENTS = 400_000;
const NO_IDS = new Int32Array(0);

/** Gathers the text or the `<tile>` elements of one chunk. */
class ChunkContent {
  private text = '';
  private ids = NO_IDS;
  private count = 0;

  constructor(private readonly size: Fields) {}

  addText(text: string): void {
    if (this.count === 0) this.text += text;
  }

  addTile(gid: number): void {
    if (gid >>> 0 !== gid) throw new InputError('the gid of this tile is not a number');
    if (this.count === this.ids.length) {
      const { width, height } = chunkFrom(this.size, '');
      if (this.count > width * height)
        throw new InputError(`a layer holds more cells than its size of ${width}x${height}`);
      const grown = new Int32Array(Math.max(256, this.count * 2));
      grown.set(this.ids);
      this.ids = grown;
    }
    this.ids[this.count++] = gid;
  }

  get data(): Chunk['data'] {
    return this.count > 0 ? this.ids.subarray(0, this.count) : this.text;
  }
}

function imageFrom({ source, trans }: Fields): Partial<Tileset> {
  return { image: textOf(source) || undefined, transparent: textOf(trans) || undefined };
}

export function parseTmx(text: string): TiledMap {
  let map = mapFrom({});
  let elements = 0;
  let size: Fields = {};
  let content: ChunkContent | undefined;
  const groups: string[] = [];
  const layer = () => map.layers.at(-1)!;
  let inLayer = false;

  parseXml(text, {
    open(name, attributes, parents) {
      const parent = parents.at(-1);
      if (name === 'tile' && content) return content.addTile(numberOf(attributes.gid));
      if (++elements > MAX_ELEMENTS) throw new InputError('it has more elements than any map');
      const amongLayers = parent === 'map' || parent === 'group';
      if (parent === undefined) {
        if (name !== 'map') throw new InputError(`this is a <${name}>, not a Tiled <map>`);
        map = mapFrom(attributes);
      } else if (name === 'tileset' && parent === 'map') {
        map.tilesets.push(tilesetFrom(attributes));
      } else if (name === 'image' && parent === 'tileset' && parents.length === 2) {
        Object.assign(map.tilesets.at(-1)!, imageFrom(attributes));
      } else if (name === 'group') {
        groups.push(textOf(attributes.name));
      } else if (name === 'layer' && amongLayers) {
        map.layers.push(layerFrom(attributes, groups));
        size = { width: attributes.width, height: attributes.height };
        inLayer = true;
      } else if (name === 'data' && inLayer) {
        layer().encoding = textOf(attributes.encoding);
        layer().compression = textOf(attributes.compression);
        content = new ChunkContent(size);
      } else if (name === 'chunk' && inLayer) {
        size = attributes;
        content = new ChunkContent(size);
      } else if ((name === 'objectgroup' || name === 'imagelayer') && amongLayers) {
        map.otherLayers++;
      } else if (name === 'property' && !parents.includes('tileset')) {
        map.hasProperties = true;
      }
    },
    cellText: (cells) => content?.addText(cells),
    close(name) {
      if (name === 'group') groups.pop();
      if (name === 'layer') inLayer = false;
      if (name !== 'data' && name !== 'chunk') return;
      // An infinite layer with no chunks has only white space in its <data>.
      const counts = name === 'chunk' || !map.infinite || /\S/.test(String(content?.data ?? ''));
      if (content && counts) layer().chunks.push(chunkFrom(size, content.data));
      content = undefined;
    },
  });
  return map;
}

export function parseTsx(text: string): Tileset {
  let tileset = tilesetFrom({});
  parseXml(text, {
    open(name, attributes, parents) {
      if (parents.length === 0) tileset = tilesetFrom(attributes);
      if (name === 'image' && parents.length === 1) Object.assign(tileset, imageFrom(attributes));
    },
  });
  return tileset;
}
