import { VariableList } from './VariableList.tsx';
import { debugKinds } from './kinds.ts';
import { useSession } from './session.ts';

/** The test in hand, as the level's kind shows it, over the variables. */
export function CloseUpPanel() {
  const session = useSession();
  if (!session) return null;
  const { level, simulation, values, changed } = session;
  const { CloseUp } = debugKinds[level.kind];
  const variables = simulation.variables.map((variable) => ({
    ...variable,
    value: values[variable.name],
    changed: changed.includes(variable.name),
  }));
  return (
    <>
      <CloseUp />
      <VariableList variables={variables} />
    </>
  );
}
