import { expect, test } from 'vitest';
import { FILES, TOURS } from '../support/tours.ts';
import { openEditor } from '../support/window.ts';

const SMALLEST_WINDOW = { width: 960, height: 600 };
const ALWAYS_WHOLE =
  '.header > :not(ul), .document-tab.active, [role=tab], .view-controls, .menu, .dialog, .dialog-actions > *, .dialog .thumbnail.fills';

test.for(Object.keys(TOURS))(
  'each view of %s fits the smallest window, and passes axe-core in both themes',
  async (tour, context) => {
    const editor = await openEditor(context, FILES, SMALLEST_WINDOW);
    const { page } = editor;
    let theme = 'dark';
    await TOURS[tour](editor, async (view) => {
      await editor.frame();
      expect.soft(await editor.cutOff(ALWAYS_WHOLE), view).toEqual([]);
      expect.soft(await editor.accessibilityFaults(), `${view}, ${theme}`).toEqual([]);
      theme = theme === 'dark' ? 'light' : 'dark';
      await page.emulateMedia({ colorScheme: theme });
      await page.locator(`html[data-theme=${theme}]`).waitFor();
      const faults = await editor.accessibilityFaults({ runOnly: ['color-contrast'] });
      expect.soft(faults, `${view}, ${theme}`).toEqual([]);
    });
  },
);
