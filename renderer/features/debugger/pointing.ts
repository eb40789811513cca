import { usePointer } from '../../state/pointer.ts';

/** Props that make an element point at a variable. */
export function pointsAt(variable: string) {
  return {
    onPointerEnter: () => usePointer.setState({ variable }),
    onPointerLeave: () => usePointer.setState({ variable: undefined }),
  };
}

/** Whether `word` is the variable's name, or the name of the X and Y pair that it is half of. */
export function refersTo(word: string, variable = ''): boolean {
  return variable === word || variable === `${word}X` || variable === `${word}Y`;
}
