import { expect, test } from 'vitest';
import { DEBUG_TOURS } from '../support/debug-tours.ts';
import { needTool } from '../support/tools.ts';
import { checkingViews, SMALLEST_WINDOW } from '../support/views.ts';
import { openEditor } from '../support/window.ts';

const WHOLE = '.pinned .button, .verify-bar .button, .pf-scoreboard, .game-picture';

test.for(Object.keys(DEBUG_TOURS))(
  'each view of %s fits the smallest window, and passes axe-core in both themes',
  { timeout: 120_000 },
  async (name, context) => {
    const { tool, files, file, visit } = DEBUG_TOURS[name];
    if (tool) needTool(context, tool);
    const editor = await openEditor(context, await files(), { file, ...SMALLEST_WINDOW });
    await visit(editor, checkingViews(editor, WHOLE));
    expect.hasAssertions();
  },
);
