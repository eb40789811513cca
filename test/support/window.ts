import { afterAll, expect, onTestFinished } from 'vitest';
import { BROWSERS } from '../../scripts/browsers.mjs';
import { launchBrowser, startEditor } from './editor.ts';
import { scratch } from './scratch.ts';
import { needTool } from './tools.ts';

let browser;

afterAll(async () => (await browser)?.close());

/** Opens `options.file` among `files`. Any error in the page fails the test. */
export async function openEditor(context, files, options = {}) {
  browser ??= launchBrowser(needTool(context, ...BROWSERS));
  const { folder = scratch(files), stateFolder = scratch() } = options;
  const editor = await startEditor(await browser, folder, stateFolder, options);
  onTestFinished(async () => {
    await editor.close();
    expect(editor.errors).toEqual([]);
  });
  return editor;
}
