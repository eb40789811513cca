import { expect } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { exportTo } from '../../src/project/export.ts';
import { follow } from '../../src/project/follow.ts';
import { saveAs } from '../../src/project/save-as.ts';
import { save } from '../../src/project/save.ts';
import { cellsOf, Desk, levelFile, paint, projectFile, setRules } from './desk.ts';

export const CELLS = 9;
/** The one rule that is edited counts as a further cell. */
const RULE = CELLS;
const START = [1, 1, 1, 1, 0, 2, 1, 2, 2];
const NAMES = ['EMPTY', 'WALL', 'DOT', 'POWER'];

const rowsOf = (cells) => [0, 3, 6].map((at) => cells.slice(at, at + 3));
const header = (names) => `enum { ${names.join(', ')} };\n`;
const table = (label, names) =>
  `const char ${label}[3][3] = {\n${rowsOf(names)
    .map((row) => `  {${row.join(', ')}},\n`)
    .join('')}};\n`;
const tablePattern = (label) => new RegExp(`const char ${label}\\[[^;]*;\\n`);

const MAZE = { path: 'game.c', label: 'maze' };
const COPY = { path: 'copy.c', label: 'copy' };
const links = [MAZE, COPY];

/** Each way to keep a level: the files besides the game's, what is opened, and what it feeds. */
export const WAYS = {
  'a table': { files: {}, opened: 'game.c', options: { label: 'maze' }, tables: [MAZE] },
  'a linked level': {
    files: { 'a.json': levelFile(rowsOf(START), { links }) },
    opened: 'a.json',
    levelFile: 'a.json',
    tables: links,
  },
  "a project's level": {
    files: {
      'tileprobe.json': projectFile(
        [
          { name: 'one', links },
          { name: 'two', links: [{ path: 'game.c', label: 'other' }] },
        ],
        { build: { root: 'game.c' } },
      ),
    },
    opened: 'tileprobe.json',
    projectFile: 'tileprobe.json',
    tables: links,
  },
};

/**
 * A user, and someone else in a text editor. It reads the files with patterns of its own, and keeps
 * a list of the edits that must survive. An edit leaves the list only when somebody who can see it
 * changes it, or when the user is asked about it and decides against it.
 */
export class Session {
  /** `{ by: 'user' or a file's name, at, value }`. A cell's value is its constant's name. */
  edits = [];
  /** What each edit since all files agreed has replaced. */
  past = [];
  names = NAMES;
  /** The constants as the level on screen, and its file, last knew them. */
  shownNames = NAMES;
  filedNames = NAMES;
  /** The constants changed while the level was closed, so it can see only that numbers have. */
  isBlind = false;
  comments = 0;
  copies = 0;
  /** The files that nothing may touch any more, with their text. */
  leftAlone = new Map();

  static async start(way, answers, seen) {
    const { files, ...rest } = WAYS[way];
    const spelled = START.map((value) => NAMES[value]);
    const source = (...labels) =>
      `#include "tiles.h"\n${labels.map((label) => table(label, spelled)).join('')}`;
    const desk = new Desk({
      'tiles.h': header(NAMES),
      'game.c': source('maze', 'other'),
      'copy.c': source('copy'),
      ...files,
    });
    const session = Object.assign(new Session(), rest, { desk, answers: [...answers], seen });
    desk.answer = (kind, about) => session.answer(kind, about);
    session.open = await desk.open(rest.opened, rest.options);
    await save(session.open.project);
    return session;
  }

  get settingsFile() {
    return this.levelFile ?? this.projectFile;
  }

  get screen() {
    return [
      ...cellsOf(this.open).map((value) => this.shownNames[value]),
      this.open.level.rules.speed,
    ];
  }

  tableIn({ path, label }) {
    return tablePattern(label)
      .exec(this.desk.text(path))[0]
      .match(/\b[A-Z]+\d*\b/g);
  }

  levelCells() {
    return this.desk
      .json(this.levelFile)
      .cells.join(' ')
      .split(' ')
      .map((hex) => parseInt(hex, 16));
  }

  filedSpeed() {
    return this.desk.json(this.settingsFile).rules?.speed ?? 2;
  }

  answer(kind, { cells }) {
    expect(kind).toBe('conflict');
    const rivals = ({ at, value }) =>
      this.edits.some((other) => other.at === at && other.value !== value);
    // Where it is known which side changed what, only two edits of one thing are worth a question.
    if (cells !== 'all' && !this.isBlind)
      expect(this.contested.size, 'an idle question').toBeGreaterThan(0);
    const side = this.answers.length > 0 ? this.answers.shift() : 'mine';
    this.seen.add(String(side));
    const isAbout = (edit) =>
      ((cells === 'all' || this.isBlind) && edit.at !== RULE) ||
      rivals(edit) ||
      this.contested.has(edit.at);
    const loses = ({ by }) => side === 'theirs' || by !== 'user' || this.isBlind;
    if (side) this.edits = this.edits.filter((edit) => !(isAbout(edit) && loses(edit)));
    return side;
  }

  /** The places that have been edited more than once since all files agreed. */
  contested = new Set();
  edited = new Set();

  get isRenumbering() {
    return this.levelFile !== undefined && this.filedNames !== this.names;
  }

  /** Somebody changes one place, where they see `was`. */
  note(by, at, was, value) {
    if (was === value) return;
    (this.edited.has(at) ? this.contested : this.edited).add(at);
    // To put back what was there before another edit is no change that its maker could know of.
    const isReturn = this.past.some((edit) => edit.at === at && edit.was === value);
    this.past.push({ at, was });
    this.edits = this.edits.filter((edit) => edit.at !== at || edit.value !== was);
    if (!isReturn) this.edits.push({ by, at, value });
  }

  onScreen(work) {
    const before = this.screen;
    work();
    this.screen.forEach((value, at) => this.note('user', at, before[at], value));
  }

  async take(name, args) {
    await this[name](...args);
    for (const [file, text] of this.leftAlone) expect(this.desk.text(file), file).toBe(text);
  }

  paint(at, choice) {
    if (this.open.isUndecided && this.isBlind) return;
    this.onScreen(() => paint(this.open, at, choice % this.shownNames.length));
  }

  changeRule(choice) {
    if (this.settingsFile) this.onScreen(() => setRules(this.open, { speed: 1 + choice }));
  }

  undo() {
    this.onScreen(() => this.open.undo());
  }

  redo() {
    this.onScreen(() => this.open.redo());
  }

  editTable(which, at, choice) {
    const link = this.tables[which % this.tables.length];
    if (!link) return;
    const cells = this.tableIn(link);
    const value = this.names[choice % this.names.length];
    this.note(link.path, at, cells[at], value);
    this.desk.put(
      link.path,
      this.desk
        .text(link.path)
        .replace(tablePattern(link.label), table(link.label, cells.with(at, value))),
    );
  }

  editCode() {
    if (this.tables.length > 0)
      this.desk.put('game.c', `/* ${++this.comments} */\n${this.desk.text('game.c')}`);
  }

  editInclude() {
    if (this.tables.length === 0) return;
    this.names = this.names.toSpliced(1, 0, `DOOR${this.names.length}`);
    this.desk.put('tiles.h', header(this.names));
  }

  editLevelCell(at, choice) {
    // Until it is saved again, it is anyone's guess what a number in this file means.
    if (!this.levelFile || this.isRenumbering) return;
    const [cells, value] = [this.levelCells(), choice % this.names.length];
    this.note(this.levelFile, at, this.names[cells[at]], this.names[value]);
    const edited = levelFile(rowsOf(cells.with(at, value)));
    this.desk.put(this.levelFile, { ...this.desk.json(this.levelFile), cells: edited.cells });
  }

  editLevelRule(choice) {
    if (!this.settingsFile || this.filedSpeed() === 1 + choice) return;
    const json = this.desk.json(this.settingsFile);
    this.note(this.settingsFile, RULE, this.filedSpeed(), 1 + choice);
    this.desk.put(this.settingsFile, { ...json, rules: { ...json.rules, speed: 1 + choice } });
  }

  /** After any reading of the files, unless a question about the project's was put off. */
  hasRead() {
    if (this.tables.length === 0) return;
    const [known] = Object.values(this.open.known.tables);
    this.shownNames = Object.keys(known.names).sort((a, b) => known.names[a] - known.names[b]);
  }

  async notice() {
    await follow(this.open.project);
    this.hasRead();
  }

  async save(work = () => save(this.open.project, [this.open])) {
    const { desk } = this;
    const writes = desk.writes.length;
    const { cancelled, failures } = await work();
    this.hasRead();
    this.seen.add(cancelled ? 'cancelled' : failures.length > 0 ? 'failed' : 'saved');
    if (cancelled)
      return expect(desk.writes.slice(writes).filter((path) => !/copy\d/.test(path))).toEqual([]);
    if (failures.length > 0) return expect(this.open.dirty).toBe(true);
    this.checkSaved();
  }

  checkSaved() {
    const { desk, screen } = this;
    const cells = screen.slice(0, CELLS);
    for (const link of this.tables) expect(this.tableIn(link), link.label).toEqual(cells);
    if (this.levelFile) expect(this.levelCells()).toEqual(cellsOf(this.open));
    if (this.settingsFile) expect(this.filedSpeed()).toBe(screen[RULE]);
    if (this.repeated) expect(desk.bytes(this.repeated)).toEqual(cellsOf(this.open));
    for (const { at, value, by } of this.edits)
      expect(screen[at], `${by}'s edit at ${at}`).toBe(value);
    expect(desk.text('game.c').match(/\/\* \d+ \*\//g) ?? []).toHaveLength(this.comments);
    expect(this.tableIn({ path: 'game.c', label: 'other' })).toEqual(
      START.map((value) => NAMES[value]),
    );
    expect(this.open.dirty).toBe(!this.settingsFile && this.repeated !== undefined);
    Object.assign(this, {
      edits: [],
      past: [],
      isBlind: false,
      edited: new Set(),
      contested: new Set(),
      filedNames: this.names,
    });
  }

  async interrupted(count, error, work) {
    this.desk.beforeWrite = () => {
      if (count-- === 0) throw error;
    };
    await work().finally(() => (this.desk.beforeWrite = () => {}));
  }

  saveFailingAt(count) {
    return this.interrupted(count, new InputError('the disk is full'), () => this.save());
  }

  async crashInSaveAt(count) {
    // The draft is kept a moment after any change, the taking of an outside edit included.
    await this.notice();
    if (this.open.isUndecided) return;
    const draft = this.open.dirty && this.desk.draft(this.open);
    const crash = new Error('crash');
    await this.interrupted(count, crash, () => this.save()).catch((error) => {
      if (error !== crash) throw error;
      return this.reopen(draft);
    });
  }

  crash() {
    return this.reopen(this.open.dirty && this.desk.draft(this.open));
  }

  async reopen(draft) {
    const { desk } = this;
    this.isBlind ||= !draft && this.isRenumbering;
    this.open = draft ? await desk.recover(draft) : await desk.open(this.opened, this.options);
    if (!draft && !this.settingsFile) this.repeated = undefined;
    this.hasRead();
  }

  async saveAs() {
    const { desk, open } = this;
    const name = `levels/copy${++this.copies}.json`;
    if (this.projectFile) {
      await saveAs(open, desk.at(name));
      expect(desk.json(name).links).toBeUndefined();
      return this.leftAlone.set(name, desk.text(name));
    }
    if (this.levelFile) {
      const original = [this.levelFile, 'game.c', 'copy.c', this.repeated].filter(Boolean);
      for (const file of original) this.leftAlone.set(file, desk.text(file));
      // The copy is of what is on screen.
      Object.assign(this, { tables: [], repeated: undefined, edits: [], names: this.shownNames });
    }
    Object.assign(this, {
      levelFile: name,
      opened: name,
      options: {},
      filedNames: this.shownNames.length === this.names.length ? this.names : this.shownNames,
    });
    await this.save(() => saveAs(open, desk.at(name)));
  }

  async export(onSave) {
    const name = `out/${onSave ? 'repeated' : 'once'}${this.copies}.bin`;
    if (onSave && this.repeated) return;
    this.leftAlone.delete(name);
    await exportTo(this.open, this.desk.at(name), { format: 'bin' }, { onSave });
    expect(this.desk.bytes(name)).toEqual(cellsOf(this.open));
    if (onSave) this.repeated = name;
    else this.leftAlone.set(name, this.desk.text(name));
  }

  /** A last save goes through, and what is then opened afresh is what was on screen. */
  async finish() {
    this.answers = [];
    await this.save();
    expect(this.edited.size).toBe(0);
    const { screen } = this;
    const questions = this.desk.asked.length;
    await this.reopen();
    expect([this.screen, this.open.dirty, this.desk.asked.length]).toEqual([
      screen,
      false,
      questions,
    ]);
  }
}
