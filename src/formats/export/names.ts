import type { Syntax } from './syntaxes.ts';

const MAX_NAME = 64;
const MAX_COMMENT = 100;

/** `text` as a name that every language takes, whatever the user typed. */
function identifier(text: string): string {
  const unaccented = /^\w*$/.test(text) ? text : text.normalize('NFD').replace(/\p{M}/gu, '');
  const name = unaccented.replace(/\W+/g, '_').replace(/^__+/, '_').slice(0, MAX_NAME);
  return /^_?[A-Za-z]/.test(name) ? name : `table_${name.replace(/^_/, '')}`;
}

export function labelIn(syntax: Syntax, text: string): string {
  const name = identifier(text);
  return syntax.reserved.test(name) ? `${name}_` : name;
}

/** mazeModel becomes MAZE_MODEL. */
export function constantName(text: string): string {
  return identifier(text)
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .replace(/_+$/, '')
    .toUpperCase();
}

/** On one line, and in quotes so that it cannot end in a backslash, which would join the next. */
export function commentText(text: string): string {
  const line = text.replace(/[\p{C}\p{Z}]+/gu, ' ').trim();
  return `"${Array.from(line.slice(0, MAX_COMMENT * 2))
    .slice(0, MAX_COMMENT)
    .join('')}"`;
}
