import { expect, test } from 'vitest';
import { FILES, TOURS } from '../support/tours.ts';
import { checkingViews, SMALLEST_WINDOW } from '../support/views.ts';
import { openEditor } from '../support/window.ts';

test.for(Object.keys(TOURS))(
  'each view of %s fits the smallest window, and passes axe-core in both themes',
  async (tour, context) => {
    const editor = await openEditor(context, FILES, SMALLEST_WINDOW);
    await TOURS[tour](editor, checkingViews(editor));
    expect.hasAssertions();
  },
);
