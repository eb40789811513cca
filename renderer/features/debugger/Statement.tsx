import { clsx } from 'clsx';
import { usePointer } from '../../state/pointer.ts';
import { names, pointsAt } from './pointing.ts';

const KEYWORD = /^(if|else|for|each|in|to|or|and|not|return)$/;

function VariableName({ word, variable }: { word: string; variable: string }) {
  const lit = usePointer((pointer) => names(word, pointer.variable));
  return (
    <span className={clsx('code-variable', { lit })} {...pointsAt(variable)}>
      {word}
    </span>
  );
}

/** One line of a listing, coloured. Its variables can be pointed at. */
export function Statement({ text, variables }: { text: string; variables: string[] }) {
  return text.split(/(\w+)/).map((word, index, words) => {
    if (index % 2 === 0) return word;
    const variable = variables.find((name) => names(word, name));
    if (variable) return <VariableName key={index} {...{ word, variable }} />;
    const isCall = words[index + 1].startsWith('(');
    const role = KEYWORD.test(word) ? 'keyword' : /^\d/.test(word) ? 'number' : isCall && 'call';
    return role ? (
      <span key={index} className={`code-${role}`}>
        {word}
      </span>
    ) : (
      word
    );
  });
}
