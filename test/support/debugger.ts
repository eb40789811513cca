/** Debug mode, in the words of someone using it. */
export class Debugger {
  constructor(editor) {
    this.editor = editor;
    this.page = editor.page;
  }

  static async enter(editor) {
    await editor.ready();
    await editor.button('Debug').last().click();
    await editor.page.locator('.routine-line.in-hand').waitFor();
    return new Debugger(editor);
  }

  /** The statement in hand. */
  async line() {
    return (await this.page.locator('.routine-line.in-hand').innerText()).trim();
  }

  note() {
    return this.page.locator('.debug-note').innerText();
  }

  /** The frame in hand and the last one, as "2/3". */
  frame() {
    return this.page.locator('.debug-count').innerText();
  }

  variable(name) {
    return this.page.locator(`.variable:has(dt:text-is("${name}"))`);
  }

  async value(name) {
    return Number(await this.variable(name).locator('dd').first().innerText());
  }

  changed() {
    return this.page.locator('.variable.changed dt').allInnerTexts();
  }

  async choose(menu, item) {
    await this.page.getByRole('button', { name: `${menu}:` }).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
    await this.page.locator('#level-canvas:focus').waitFor();
  }

  /** Plays until the end of the recording, or a breakpoint. */
  async play(key = 'F5') {
    await this.editor.press(key);
    await this.editor.frame();
    await this.editor.button('Play').waitFor();
  }
}
