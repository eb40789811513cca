import { posix } from 'node:path';
import { decode, encode } from '@msgpack/msgpack';
import { InputError } from '../../src/base/errors.ts';
import { readLevel } from '../../src/formats/formats.ts';
import { pathsOf } from '../../src/host/paths.ts';
import { Stroke } from '../../src/level/stroke.ts';
import { Disk } from '../../src/project/disk.ts';
import { draftOf, restore } from '../../src/project/draft.ts';
import { follow } from '../../src/project/follow.ts';
import { isProject } from '../../src/project/is-project.ts';
import { openLevel, openProject } from '../../src/project/open.ts';

/** A front end with no window: files in memory, and a list of answers in place of a user. */
export class Desk {
  /** By whole path. */
  contents = new Map();
  /** The paths written, in order. */
  writes = [];
  /** Each question, as `{ kind, about }`. */
  asked = [];
  notes = [];
  /** Called before each write, and may throw. */
  beforeWrite = (_path) => {};
  answers = [];
  answer = (kind) => {
    if (this.answers.length === 0) throw new Error(`Nobody expected a question: ${kind}`);
    return this.answers.shift();
  };

  constructor(texts, { platform = posix, folder = '/game' } = {}) {
    const paths = pathsOf(platform);
    const beside = (file, named) => paths.withSlashes(paths.pathBeside(file, named));
    this.at = (name) => beside(`${folder}/x`, name);
    for (const [name, text] of Object.entries(texts)) this.put(name, text);
    const files = {
      read: async (path) => this.contents.get(path),
      write: async (path, bytes, guard) => this.#write(path, bytes, guard),
      resolveNamed: async (home, named) => beside(home ?? '', named),
      pathBeside: async (file, named) => beside(file, named),
      nameFrom: async (file, path) => paths.nameFrom(file, path),
      identity: async (path) => path,
      readBeside: async (_home, file, named) => ({
        path: beside(file, named),
        bytes: this.contents.get(beside(file, named)),
      }),
      listBeside: async (_home, file, named) =>
        [...this.contents.keys()]
          .filter((path) => beside(path, '.') === beside(file, named))
          .map((path) => posix.basename(path)),
    };
    const asking = (kind) => async (about) => {
      this.asked.push({ kind, about });
      return this.answer(kind, about);
    };
    const kinds = ['conflict', 'review', 'sharedRows', 'overwrite'];
    const ask = Object.fromEntries(kinds.map((kind) => [kind, asking(kind)]));
    this.front = { files, ask, tell: (_open, note) => this.notes.push(note) };
  }

  #write(path, bytes, { expected } = {}) {
    this.beforeWrite(path);
    const now = this.contents.get(path) ?? null;
    if (expected !== undefined && String(now) !== String(expected))
      throw new InputError('was changed by another program', { file: path });
    this.contents.set(path, bytes.slice());
    this.writes.push(path);
  }

  put(name, content) {
    const text = content.constructor === Object ? JSON.stringify(content) : content;
    this.contents.set(this.at(name), new Uint8Array(Buffer.from(text)));
  }

  bytes(name) {
    return [...this.contents.get(this.at(name))];
  }

  text(name) {
    return Buffer.from(this.bytes(name)).toString();
  }

  json(name) {
    return JSON.parse(this.text(name));
  }

  /** As someone would in their editor. */
  edit(name, from, to) {
    const edited = this.text(name).replace(from, to);
    if (edited === this.text(name)) throw new Error(`${name} has no ${from}`);
    this.put(name, edited);
  }

  makeReadOnly(name) {
    this.beforeWrite = (path) => {
      if (path === this.at(name)) throw new InputError('it is read-only', { file: path });
    };
  }

  /** The first level of a file, followed. */
  async open(name, options = {}) {
    const path = this.at(name);
    const file = await new Disk(this.front.files, path).open(path);
    const project = isProject(file)
      ? openProject(this.front, file)
      : (await openLevel(this.front, file, await readLevel(file, options))).project;
    await follow(project);
    return project.documents[0];
  }

  /** What the recovery folder would hold now. */
  draft({ project }) {
    const unsaved = project.documents.filter(({ dirty }) => dirty);
    return encode(draftOf(project, unsaved), { ignoreUndefined: true });
  }

  async recover(draft) {
    const project = restore(this.front, decode(draft));
    const [open] = project.documents;
    await follow(project);
    return open;
  }
}

export function paint(open, index, value) {
  const { grid } = open.level;
  const stroke = new Stroke(grid);
  stroke.write(index % grid.width, Math.floor(index / grid.width), value);
  open.history.record({ label: 'Paint', patch: stroke.toPatch() });
  open.painted();
}

export function setRules(open, rules) {
  open.change('Rules', { rules: { ...open.level.rules, ...rules } });
}

export const cellsOf = (open) => [...open.level.grid.cells];

/** A level file as a user might type it. */
export function levelFile(rows, more = {}) {
  const head = { format: 'tileprobe-level', version: 1, kind: 'maze' };
  const cells = rows.map((row) =>
    row.map((value) => value.toString(16).padStart(2, '0')).join(' '),
  );
  return { ...head, width: rows[0].length, height: rows.length, cells, ...more };
}

export function projectFile(levels, more = {}) {
  return { format: 'tileprobe-project', version: 1, kind: 'maze', ...more, levels };
}
