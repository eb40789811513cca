import { beforeEach, expect, test } from 'vitest';
import { dismissStale, notify, showingErrors, useNotices } from '../../renderer/ui/notices.ts';

const shown = () => useNotices.getState().notices.map(({ text }) => text);

beforeEach(() => useNotices.setState({ notices: [] }));

test('no number of successes pushes an error away', () => {
  notify('read-only', 'error');
  for (const text of 'abcdef') notify(text);
  expect(shown()).toEqual(['read-only', 'c', 'd', 'e', 'f']);
});

test('a failure goes when the same thing succeeds, and not when another does', async () => {
  await showingErrors(() => Promise.reject(new Error('locked')), { topic: 'save a' });
  await showingErrors(() => {}, { topic: 'save b' });
  expect(shown()).toEqual(['locked']);
  await showingErrors(() => {}, { topic: 'save a' });
  expect(shown()).toEqual([]);
});

test('a notice goes with its cause', () => {
  let isMissing = true;
  notify('missing', 'error', { holds: () => isMissing });
  dismissStale();
  expect(shown()).toEqual(['missing']);
  isMissing = false;
  dismissStale();
  expect(shown()).toEqual([]);
});
