import { expect } from 'vitest';

export const SMALLEST_WINDOW = { width: 960, height: 600 };

const ALWAYS_WHOLE =
  '.header > :not(ul), .document-tab.active, [role=tab], .view-controls, .menu, .dialog, .dialog-actions > *, .dialog .thumbnail.fills';

/** A tour's `look`, which holds each view to its window, and to axe-core in both themes. */
export function checkingViews(editor, ...alsoWhole) {
  const { page } = editor;
  let theme = 'dark';
  return async (view) => {
    await editor.frame();
    expect.soft(await editor.cutOff([ALWAYS_WHOLE, ...alsoWhole].join()), view).toEqual([]);
    expect.soft(await editor.accessibilityFaults(), `${view}, ${theme}`).toEqual([]);
    theme = theme === 'dark' ? 'light' : 'dark';
    await page.emulateMedia({ colorScheme: theme });
    await page.locator(`html[data-theme=${theme}]`).waitFor();
    const faults = await editor.accessibilityFaults({ runOnly: ['color-contrast'] });
    expect.soft(faults, `${view}, ${theme}`).toEqual([]);
  };
}
