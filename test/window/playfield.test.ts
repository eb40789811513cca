import { expect, test } from 'vitest';
import { stack } from '../playfield/fields.ts';
import { openWell } from '../support/playfield.ts';

const TOWER = stack(['....#.....', '....#.....']);

test('a dragged piece shows its three masks, and steps through them both ways', async (context) => {
  const well = await openWell(context, TOWER, { debug: true });
  await well.drag([
    [5, 0],
    [5, 19],
  ]);
  await expect.poll(() => well.digits('fieldMask')).toBe('0000010001001111 0x044F');
  expect(await well.digits('pieceMask')).toBe('0000000001110010 0x0072');
  expect(await well.digits('AND')).toBe('0000000001000010 0x0042');
  expect(await well.grid('fieldMask')).toEqual(['0000', '0B00', '0B00', 'FFFF']);
  expect(await well.page.locator('.pf-verdict').innerText()).toBe('collides');

  await well.press(...Array(11).fill('BracketLeft'));
  await expect.poll(() => well.digits('fieldMask')).toBe('000001·········· 0x0400');
  expect(await well.digits('bitMaskDec')).toBe('0000010000000000 0x0400');
  expect(await well.digits('AND')).toBe('·'.repeat(16));
  await well.press('BracketRight');
  await expect.poll(() => well.grid('fieldMask')).toEqual(['0000', '0B0?', '????', '????']);
  expect(await well.isUnsaved()).toBe(false);
});

test('a bit and its cell light each other, by mouse and by keys', async (context) => {
  const well = await openWell(context, TOWER, { debug: true });
  await well.type(well.page.getByLabel('Piece y'), '18');
  await well.bits('pieceMask').nth(9).hover();
  await expect.poll(() => well.status()).toContain('cell 4,18');

  await well.hover(6, 16);
  const lit = () =>
    well.bits('fieldMask').evaluateAll((bits) => bits.findIndex((bit) => bit.matches('.lit')));
  await expect.poll(lit).toBe(3);
  expect(await well.page.locator('.pf-bit.lit').count()).toBe(7);

  await well.page.locator('.pf-masks').focus();
  await well.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight');
  await expect
    .poll(() => well.page.locator('.pf-legend').innerText())
    .toBe('Bit 0x0004: playField[19][4] is 0x08');
  expect(await well.pose()).toEqual([5, 18, 0]);
});

test('a lock and a clear are stepped through', async (context) => {
  const well = await openWell(context, 'four-line-clear', { debug: true });
  await well.breakOn('A lock');
  await well.press(...Array(6).fill('PageDown'), 'BracketRight', 'BracketRight');
  await expect.poll(() => well.grid('spriteId')).toEqual(['··0C·', '··0D?', '????', '????']);

  const rows = () => well.page.locator('.pf-rows li > :last-child').allTextContents();
  await well.press('BracketRight', 'BracketRight', 'BracketRight');
  await expect.poll(rows).toEqual(['full', 'full', 'full', 'full']);
  await well.press('BracketRight');
  await expect.poll(rows).toEqual(['removed', 'full', 'full', 'full']);
  await well.press('BracketRight');
  await expect.poll(rows).toEqual(['3 gaps', 'full', 'full', 'full']);
  await well.press('BracketLeft', 'BracketLeft');
  await expect.poll(rows).toEqual(['full', 'full', 'full', 'full']);
  await well.press('End');
  await expect.poll(() => well.count('Rows cleared')).toBe(4);
});

test('play leaves the level alone until a field is kept', async (context) => {
  const well = await openWell(context, stack(), { debug: true });
  await well.type(well.page.getByLabel('Queue'), 'io');
  await well.press('ArrowLeft', 'x', 'x', 'ArrowDown', 'z', 'ArrowUp');
  await expect.poll(() => well.pose()).toEqual([4, 1, 2]);
  await well.press('Space', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Space', 'Space');
  await expect.poll(() => well.count('Pieces locked')).toBe(3);
  expect(await well.isUnsaved()).toBe(false);

  await well.press('PageUp');
  await well.button('Keep this field').click();
  expect((await well.saved()).picture).toEqual(['....#.....', '...#######']);
  expect(await well.digits('pieceMask')).toContain('0x0066');
});

test('a game ends at a blocked spawn, and a drag asks before it drops that game', async (context) => {
  const well = await openWell(context, stack(), { debug: true });
  await well.type(well.page.getByLabel('Queue'), 'T');
  await well.press(...Array(11).fill('Space'));
  await well.page.getByText('Game over', { exact: true }).waitFor();
  await well.drag([
    [5, 0],
    [2, 3],
  ]);
  await well.button('Cancel').click();
  expect(await well.count('Pieces locked')).toBe(10);
  await well.drag([
    [5, 0],
    [2, 3],
  ]);
  await well.button("Use the level's field").click();
  await expect.poll(() => well.pose()).toEqual([2, 3, 0]);
  expect(await well.count('Pieces locked')).toBe(0);
});

test('placements follow the painting, and a click replays one', async (context) => {
  const well = await openWell(context, 'kicked-spin');
  await well.tab('Placements');
  const tally = () => well.page.locator('.pf-tally').innerText();
  await expect.poll(tally).toMatch(/1 spin.*0 out of reach/s);
  await well.paint(2, 16, 8);
  await expect.poll(tally).toMatch(/0 spins.*1 out of reach/s);
  await well.button('out of reach: 2, 19, rotation 1').waitFor();
  await well.press('Control+z');
  await well.button('spin: 2, 19, rotation 1').click();
  await expect.poll(() => well.pose(), { timeout: 10_000 }).toEqual([2, 19, 1]);
  await well.press('ArrowDown');
  await expect.poll(() => well.count('Rows cleared')).toBe(3);

  await well.tab('Placements');
  await well.page.locator('.pf-gallery button').first().click();
  await expect.poll(() => well.pose(), { timeout: 10_000 }).not.toEqual([5, 1, 0]);
  expect(await well.count('Rows cleared')).toBe(3);
});

test('a mark on the field replays its placement, and gravity runs to a watched cell', async (context) => {
  const well = await openWell(context, TOWER, { debug: true });
  await well.hover(5, 3);
  await well.press('Shift+F9', 'F5');
  await expect.poll(() => well.digits('bitMaskDec'), { timeout: 15_000 }).toContain('0x0002');
  expect(await well.pose()).toEqual([5, 2, 0]);

  await well.press('Control+Shift+F9', 'a');
  await well.click(8, 18.25);
  await expect.poll(() => well.pose(), { timeout: 10_000 }).toEqual([8, 18, 0]);
});

test('the row tools fill, insert, mirror and delete', async (context) => {
  const well = await openWell(context, stack());
  await well.press('g');
  await well.drag([
    [2, 19],
    [2, 17],
  ]);
  await well.click(0, 16);
  await well.press('n');
  await well.click(5, 18);
  await well.press('h');
  await well.click(5, 17);
  await well.press('d');
  await well.click(5, 16);
  const rows = ['.#########', '#######.##', '..........', '##.#######'];
  expect((await well.saved()).picture).toEqual(rows);
});

test('pieces, kicks and rules are edited, and a faulty mask is pointed out', async (context) => {
  const well = await openWell(context, stack());
  const pieces = await well.panel('Pieces');
  const rotation = pieces.getByRole('group', { name: 'Rotation 1' });
  await rotation.getByLabel('Bit 0x0002').click();
  await pieces.getByText('Rotation 1 of T, 0x0260, has 3 blocks').waitFor();
  await well.type(rotation.getByLabel('Mask'), '4c40');
  await expect.poll(() => pieces.locator('.callout').count()).toBe(0);
  await well.type(rotation.getByLabel('Sprite IDs'), '1, 2 $10 4');
  await well.button('New kick table').click();
  await pieces.locator('summary').click();
  await well.type(pieces.getByLabel('0 to 1'), '(-1, 0) (+1,-2)');
  await well.page.getByLabel('Top left cell').selectOption('low-first');
  await well.type(well.page.getByLabel('Spawn y'), '-1');

  const { rules } = await well.saved();
  expect(rules).toMatchObject({ bitOrder: 'low-first', spawn: [5, -1] });
  expect(JSON.stringify(rules.kicks)).toBe('{"kicks1":{"0>1":[[-1,0],[1,-2]]}}');
  expect(rules.pieces[0]).toEqual({
    name: 'T',
    masks: ['0x0072', '0x4C40', '0x0270', '0x0232'],
    sprites: [[1], [1, 2, 16, 4], [1], [1]],
    kicks: 'kicks1',
  });
});
