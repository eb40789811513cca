import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseLevel, serializeLevel } from '../../src/formats/level-json/index.ts';
import { fieldOf } from '../../src/playfield/field.ts';
import { picture } from '../playfield/fields.ts';
import { PROJECT } from './cli.ts';
import { openEditor } from './window.ts';

const FILE = 'well.json';

/** Opens a level, or one of the examples by its name, and adds a playfield's gestures. */
export async function openWell(context, level, { debug = false, theme = 'dark' } = {}) {
  const bytes =
    typeof level === 'string'
      ? readFileSync(join(PROJECT, 'levels', 'playfields', `${level}.json`))
      : serializeLevel(level);
  const editor = await openEditor(context, { [FILE]: bytes }, { file: FILE, theme });
  const { page } = editor;
  await editor.ready();
  if (debug) {
    await editor.press('Alt+2');
    await page.locator('.pf-masks').waitFor();
  }
  return Object.assign(editor, {
    /** A mask's binary digits and its hex, as the panel shows them. */
    async digits(name) {
      const parts = await page.locator(`[data-digits=${name}] > :not(.pf-name)`).allTextContents();
      return parts.join(' ').trim();
    },
    /** A mask's 4x4 grid, row by row. */
    async grid(name) {
      const bits = await editor.bits(name).allTextContents();
      return [0, 4, 8, 12].map((first) =>
        bits
          .slice(first, first + 4)
          .map((bit) => bit || '?')
          .join(''),
      );
    },
    bits: (name) => page.locator(`[data-grid=${name}] .pf-bit`),
    async pose() {
      const axis = (name) => page.getByLabel(`Piece ${name}`).inputValue();
      const rotation = await page.locator('.pf-pose > .button').innerText();
      return [await axis('x'), await axis('y'), rotation].map(Number);
    },
    count: async (name) => Number(await page.locator(`dt:text("${name}") + dd`).innerText()),
    async type(field, text) {
      await field.fill(text);
      await field.press('Enter');
      await field.blur();
    },
    async breakOn(event) {
      await page.getByRole('button', { name: 'Breakpoints' }).click();
      await page.getByRole('menuitemcheckbox', { name: event }).click();
      await editor.press('Escape');
      await page.locator('#level-canvas').focus();
    },
    async saved() {
      await editor.save();
      const saved = parseLevel({ name: FILE, bytes: editor.read(FILE) });
      return { ...saved, picture: picture(fieldOf(saved.grid)) };
    },
  });
}
