import { clsx } from 'clsx';
import { usePointer } from '../../state/pointer.ts';
import { pointsAt, refersTo } from './pointing.ts';

const KEYWORD = /^(if|else|for|each|in|to|or|and|not|return)$/;

function VariableName({ word }: { word: string }) {
  const lit = usePointer((pointer) => refersTo(word, pointer.variable));
  return (
    <span className={clsx('code-variable', { lit })} {...pointsAt(word)}>
      {word}
    </span>
  );
}

/** One line of a listing, coloured. Its variables can be pointed at. */
export function Statement({ text, variables }: { text: string; variables: string[] }) {
  return text.split(/(\w+)/).map((word, index, words) => {
    if (index % 2 === 0) return word;
    if (variables.some((name) => refersTo(word, name)))
      return <VariableName key={index} word={word} />;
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
