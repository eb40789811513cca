import { argumentsOf } from '../items.ts';
import { errorAt } from '../syntax/source-text.ts';
import { invisibleIn } from '../syntax/stray-characters.ts';
import { excerpt, type Token } from '../syntax/tokens.ts';
import { directiveOf } from './directives.ts';
import type { TableCollector } from './table-collector.ts';

/** Each starts a comment to some assembler. */
const COMMENT_MARK = /^(?:\*+|#|\/\/?)$/;

const isPartOfRow = ({ kind, text }: Token) =>
  kind === 'commaList' || kind === 'string' || text === ',' || directiveOf(text)?.role === 'data';

/**
 * Tells the collector of a line that is no directive and no macro that can be expanded, and whether
 * it may stand for data. Inside a macro it is most likely an instruction.
 */
export function noteUnknownLine(
  collector: TableCollector,
  head: Token,
  operands: Token[],
  { isMacro, isInMacro }: { isMacro: boolean; isInMacro: boolean },
): void {
  const invisible = invisibleIn(head.text);
  // ACME calls a macro as `+name`.
  const isStray = head.kind === 'mark' && head.text !== '+';
  const reason = isStray
    ? 'cannot start a line'
    : 'is no directive, and no macro that can be resolved';
  const error = () => errorAt(head, invisible ?? `${excerpt(head.text)} ${reason}`);
  if (isStray || invisible) {
    // A colour code that has lost its escape character, such as `[1;31m`, makes the row a comment.
    const mayHideRow = !isStray || head.text === '[';
    const isRow = mayHideRow || (!COMMENT_MARK.test(head.text) && operands.some(isPartOfRow));
    return isRow ? collector.unreadableRow(head, error) : collector.unknown(error);
  }
  // An unknown word may be a macro that gives data, and so may a directive with a list of values.
  const isDirective = /^[.!%#]\D/.test(head.text);
  const hasValues = argumentsOf(operands).length > 2 || collector.isLikeLastRow(operands);
  if (isInMacro && !isMacro && !hasValues) return collector.instruction(error);
  if (isMacro || !isDirective || hasValues) collector.error(error);
  collector.unknown(error, hasValues ? head : undefined);
}
