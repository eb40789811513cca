export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a", "a and b", "a, b and c". Items with commas in them are parted by spaces alone. */
export function listed(items: string[], conjunction = 'and'): string {
  const separator = items.some((item) => item.includes(',')) ? ' ' : ', ';
  const head = items.slice(0, -1).join(separator);
  return head ? `${head} ${conjunction} ${items.at(-1)}` : (items[0] ?? '');
}

/** "1 cell", "2,048 cells". */
export function counted(count: number, one: string, many = `${one}s`): string {
  // toLocaleString would load ICU, which takes longer than a whole small command.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}
