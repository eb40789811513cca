import { create } from 'zustand';
import { messageOf, withoutFlags } from '../../src/base/errors.ts';

export interface Cause {
  /** What the notice is about. A later one on the topic takes its place, and `retract` ends it. */
  topic?: string;
  /** Asked after each change to a document or the view. The notice goes once this is false. */
  holds?(): boolean;
}

export interface Notice extends Cause {
  text: string;
  tone: 'done' | 'note' | 'error';
}

const SECONDS_SHOWN = { done: 3, note: 12 };
/** Besides errors, which nothing pushes off the screen. */
const MOST_SHOWN = 4;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

function dismissAll(matches: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState();
  if (notices.some(matches)) useNotices.setState({ notices: notices.filter((n) => !matches(n)) });
}

export function dismiss(notice: Notice): void {
  dismissAll((each) => each === notice);
}

export function retract(topic: string): void {
  dismissAll((each) => each.topic === topic);
}

export function dismissStale(): void {
  dismissAll(({ holds }) => holds?.() === false);
}

/** An error stays until it is dismissed or its cause is gone. */
export function notify(message: string, tone: Notice['tone'] = 'done', cause: Cause = {}): void {
  const text = withoutFlags(message);
  const notice = { text, tone, ...cause };
  if (cause.topic) retract(cause.topic);
  const all = [...useNotices.getState().notices.filter((each) => each.text !== text), notice];
  const crowdedOut = all.filter((each) => each.tone !== 'error').slice(0, -MOST_SHOWN);
  useNotices.setState({ notices: all.filter((each) => !crowdedOut.includes(each)) });
  if (tone !== 'error') setTimeout(() => dismiss(notice), SECONDS_SHOWN[tone] * 1000);
}

export function showError(error: unknown, cause?: Cause): void {
  notify(messageOf(error), 'error', cause);
}

/** Runs something that the user asked for, and shows its failure. Success retracts the topic. */
export async function showingErrors(work: () => unknown, cause: Cause = {}): Promise<void> {
  try {
    await work();
    if (cause.topic) retract(cause.topic);
  } catch (error) {
    showError(error, cause);
  }
}
