import { create } from 'zustand';
import { messageOf } from '../../src/level/errors.ts';

export interface Notice {
  text: string;
  tone: 'done' | 'note' | 'error';
}

const SECONDS_SHOWN = { done: 3, note: 12 };

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((each) => each !== notice) }));
}

/** An error stays until it is dismissed. */
export function notify(text: string, tone: Notice['tone'] = 'done'): void {
  const notice = { text, tone };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((each) => each.text !== text), notice].slice(-4),
  }));
  if (tone !== 'error') setTimeout(() => dismiss(notice), SECONDS_SHOWN[tone] * 1000);
}

export function showError(error: unknown): void {
  notify(messageOf(error), 'error');
}

/** Runs something that the user asked for, and shows its failure. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    showError(error);
  }
}
