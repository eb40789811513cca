import { create } from 'zustand';
import type { Tally } from '../../../src/debug/finding.ts';
import type { Bitmap } from '../../../src/graphics/bitmap.ts';
import type { Level } from '../../../src/level/level.ts';
import type { OpenDocument } from '../../../src/project/document.ts';
import type { Project } from '../../../src/project/project.ts';
import { activeDoc, onLevelChanged, useDocuments } from '../../state/documents.ts';
import { drawThumbnail } from '../../ui/Thumbnail.tsx';
import { withLoadedArt } from '../art/api.ts';
import { Checker } from '../check/api.ts';

/** What the list shows of a level. It may be from before the last edit. */
interface Summary {
  revision: number;
  /** With its art. */
  level: Level;
  picture?: Bitmap;
  tally?: Tally;
  failure?: string;
}

/** The level in hand has a check of its own, which goes first. */
const REST_MS = 300;

/** As in project.css. */
const PICTURE_SIZE = [44, 30];

const summaries = new WeakMap<OpenDocument, Summary>();
const checker = new Checker();
let timer: ReturnType<typeof setTimeout> | undefined;
let pass: object | undefined;

/** Goes up whenever anything in the list may have changed. */
export const useListVersion = create(() => 0);

export function summaryOf(open: OpenDocument): Summary | undefined {
  return summaries.get(open);
}

/** Drawn when it is first wanted. */
export function pictureOf(open: OpenDocument): Bitmap | undefined {
  const summary = summaries.get(open);
  const [width, height] = PICTURE_SIZE.map((side) => side * devicePixelRatio);
  return summary && (summary.picture ??= drawThumbnail(summary.level, width, height, 'art'));
}

function refresh(): void {
  useListVersion.setState((version) => version + 1);
}

function check(level: Level): Promise<Pick<Summary, 'tally' | 'failure'>> {
  return new Promise((resolve) =>
    checker.request(level, (reply) => {
      if ('tally' in reply) resolve({ tally: reply.tally });
      if ('failure' in reply) resolve(reply);
    }),
  );
}

/** Brings every level's picture up to date, and then its count. A later pass ends this one. */
async function summarize(project: Project): Promise<void> {
  const own = (pass = {});
  for (const open of project.documents.filter(({ isRead }) => isRead)) {
    const { revision } = open;
    const level = await withLoadedArt(open);
    const known = summaries.get(open);
    if (known?.revision !== revision || known.level.loadedArt !== level.loadedArt)
      summaries.set(open, { revision, level });
  }
  refresh();
  for (const open of project.documents) {
    const summary = summaries.get(open);
    if (pass !== own) return;
    if (!summary || summary.tally || summary.failure) continue;
    Object.assign(summary, await check(summary.level));
    refresh();
  }
}

function summarizeSoon(delay: number): void {
  clearTimeout(timer);
  pass = undefined;
  timer = setTimeout(() => {
    const project = activeDoc()?.open.project;
    checker.cancel();
    if (project?.file) void summarize(project);
  }, delay);
}

/** Keeps a picture and a count of faults for each level of the project in hand. */
export function summarizeLevels(): void {
  let shown: Project | undefined;
  onLevelChanged(({ project }, area) => {
    if (project !== shown || !project.file) return;
    summarizeSoon(REST_MS);
    if (!area) refresh();
  });
  useDocuments.subscribe(() => {
    const project = activeDoc()?.open.project;
    if (project !== shown) summarizeSoon(0);
    shown = project;
  });
}
