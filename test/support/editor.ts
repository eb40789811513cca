import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { CLI } from './cli.ts';

export function launchBrowser(executablePath) {
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Starts `tileprobe edit`, with what it remembers kept in `stateFolder`. */
export async function serve(target, stateFolder) {
  const server = spawn(process.execPath, [CLI, 'edit', target, '--no-open'], {
    env: { ...process.env, TILEPROBE_STATE_DIR: stateFolder },
  });
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += text));
  const stop = async (signal = 'SIGTERM') => {
    if (server.exitCode !== null || server.signalCode !== null) return;
    server.kill(signal);
    await once(server, 'exit');
  };
  for await (const line of createInterface(server.stdout)) {
    if (line.startsWith('http')) return { url: line, stop };
  }
  throw new Error(`tileprobe edit gave no URL: ${complaints}`);
}

/** The window, in the words of someone using it. */
export class Editor {
  /** Uncaught errors, and what the page logged as errors. */
  errors = [];

  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.errors.push(error.stack));
    page.on('console', (entry) => entry.type() === 'error' && this.errors.push(entry.text()));
  }

  /** Waits until what has happened so far is drawn. */
  frame() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  async ready() {
    await this.page.locator('#level-canvas[data-cells]').waitFor();
  }

  /** Where the middle of a cell is on the page. Fractions reach the pixels within it. */
  async pointOf(column, row) {
    await this.ready();
    await this.frame();
    return this.page.locator('#level-canvas').evaluate(
      (canvas, cell) => {
        const [left, top, across, down] = canvas.dataset.cells.split(',').map(Number);
        const { x, y } = canvas.getBoundingClientRect();
        return [
          x + (left + (cell[0] + 0.5) * across) / devicePixelRatio,
          y + (top + (cell[1] + 0.5) * down) / devicePixelRatio,
        ];
      },
      [column, row],
    );
  }

  async hover(column, row) {
    await this.page.mouse.move(...(await this.pointOf(column, row)));
  }

  /** Presses on the first cell, moves through the others, and lets go. */
  async drag(cells, { button = 'left', hold } = {}) {
    if (hold) await this.page.keyboard.down(hold);
    await this.hover(...cells[0]);
    await this.page.mouse.down({ button });
    for (const cell of cells.slice(1)) await this.hover(...cell);
    await this.page.mouse.up({ button });
    if (hold) await this.page.keyboard.up(hold);
  }

  click(column, row, options) {
    return this.drag([[column, row]], options);
  }

  async chooseTile(byte) {
    const tiles = this.page.getByRole('listbox', { name: 'Tiles' });
    const row = this.page.locator(`#tile-${byte}`);
    await tiles.waitFor();
    await this.frame();
    for (let page = 0; page < 100 && (await row.count()) === 0; page++) {
      await tiles.evaluate(
        (list, at) => list.scrollTo(at * list.clientWidth, at * list.clientHeight),
        page,
      );
      await this.frame();
    }
    await row.click();
  }

  async paint(column, row, byte) {
    if (byte !== undefined) await this.chooseTile(byte);
    await this.click(column, row);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async menu(title, item) {
    await this.page.getByRole('navigation').getByRole('button', { name: title }).click();
    await this.page.locator('[role^=menuitem]').getByText(item, { exact: true }).click();
  }

  async tab(title) {
    await this.page.getByRole('tab', { name: title }).click();
  }

  /** Unfolds a side panel and returns it. */
  async panel(title) {
    const panel = this.page.getByRole('region', { name: title, exact: true });
    await panel.waitFor();
    const folded = panel.locator('.side-title > [aria-expanded=false]');
    if (await folded.count()) await folded.click();
    return panel;
  }

  get dialog() {
    return this.page.getByRole('dialog').last();
  }

  async status() {
    await this.frame();
    return this.page.locator('#pointer-status').innerText();
  }

  async isUnsaved() {
    return (await this.page.locator('.document-tab.active .unsaved').count()) > 0;
  }

  async save() {
    await this.press('Control+s');
    await this.page.locator('.document-tab.active .unsaved').waitFor({ state: 'detached' });
  }

  read(name) {
    return readFileSync(join(this.folder, name));
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
  }

  /** The text of each element that a scrolling or clipping ancestor hides some of. */
  cutOff(selector) {
    return this.page.locator(selector).evaluateAll((elements) => {
      const isCut = (element) => {
        const own = element.getBoundingClientRect();
        for (let outer = element.parentElement; outer; outer = outer.parentElement) {
          if (getComputedStyle(outer).overflow === 'visible') continue;
          const { left, right, top, bottom } = outer.getBoundingClientRect();
          if (Math.max(left - own.left, own.right - right, top - own.top, own.bottom - bottom) > 1)
            return true;
        }
        return element.scrollWidth > element.clientWidth + 1;
      };
      if (elements.length === 0) return ['nothing is there'];
      return elements.filter(isCut).map((element) => element.textContent || element.outerHTML);
    });
  }

  /** What axe-core finds serious or critical in the dialog, or else on the page. */
  async accessibilityFaults(options = {}) {
    if (!(await this.page.evaluate('"axe" in window'))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(
      (given) =>
        window.axe.run([...document.querySelectorAll('[role=dialog]')].at(-1) ?? document, given),
      { resultTypes: ['violations'], ...options },
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }
}

/** Opens `file` in `folder`, or the welcome view, through the real server. */
export async function startEditor(browser, folder, stateFolder, options = {}) {
  const { file = '', width = 1280, height = 720, theme = 'dark', density = 1 } = options;
  const server = await serve(join(folder, file), stateFolder);
  const context = await browser.newContext({
    viewport: { width, height },
    colorScheme: theme,
    deviceScaleFactor: density,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const editor = new Editor(await context.newPage(), folder);
  const close = async () => {
    await context.close();
    await server.stop();
  };
  await options.beforeLoad?.(editor.page);
  await editor.page.goto(server.url);
  await editor.page.locator('.header').waitFor();
  return Object.assign(editor, { server, stateFolder, close });
}
