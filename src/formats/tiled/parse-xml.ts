import { SaxesParser } from 'saxes';
import { InputError } from '../../base/errors.ts';
import { placeAt } from '../text.ts';
import { type Fields, MAX_GROUP_DEPTH } from './map.ts';

const PIECE = 1 << 16;
/** The parser keeps a tag or a text in memory until it ends. */
const MAX_BETWEEN_TAGS = 1 << 22;

interface XmlVisitor {
  /** `parents` runs from the root to the element that holds this one. */
  open(name: string, attributes: Fields, parents: string[]): void;
  close?(name: string, parents: string[]): void;
  /** Text inside a `<data>` or a `<chunk>`. */
  cellText?(text: string): void;
}

/** Walks a Tiled document. Plain cell data is nearly all of it, so that goes round the parser. */
export function parseXml(text: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  const parents: string[] = [];
  let bypassed = 0;
  let lastTagEnd = 0;
  const offset = () => Math.min(parser.position + bypassed, text.length);
  const holdsCells = () => parents.at(-1) === 'data' || parents.at(-1) === 'chunk';
  const onText = (content: string) => holdsCells() && visitor.cellText?.(content);
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('opentag', ({ name, attributes }) => {
    if (parents.length > MAX_GROUP_DEPTH) throw new InputError('elements are nested too deeply');
    visitor.open(name, attributes, parents);
    parents.push(name);
    lastTagEnd = offset();
  });
  parser.on('closetag', ({ name }) => {
    parents.pop();
    visitor.close?.(name, parents);
  });
  parser.on('error', ({ message }) => {
    throw new InputError(`invalid XML: ${message.replace(/^\d+:\d+: |\.$/g, '')}`);
  });

  const cellTag = /<(?:data|chunk)\b[^<>]*>/g;
  let at = Math.max(0, text.search(/\S/));
  bypassed = at;
  try {
    while (at < text.length) {
      cellTag.lastIndex = at;
      const end = cellTag.test(text) ? cellTag.lastIndex : text.length;
      for (; at < end; at = Math.min(at + PIECE, end)) {
        if (at - lastTagEnd > MAX_BETWEEN_TAGS) throw new InputError('a tag or a text is too long');
        parser.write(text.slice(at, Math.min(at + PIECE, end)));
      }
      const cells = text.slice(at, Math.max(at, text.indexOf('<', at)));
      if (lastTagEnd !== at || !holdsCells() || cells.includes('&')) continue;
      visitor.cellText?.(cells);
      bypassed += cells.length;
      lastTagEnd = at += cells.length;
    }
    if (parents.length > 0) throw new InputError(`the file ends inside <${parents.at(-1)}>`);
    parser.close();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const stopped = at < text.length ? offset() : text.length;
    throw new InputError(error.reason, placeAt(text, Math.max(0, stopped - 1)));
  }
}
