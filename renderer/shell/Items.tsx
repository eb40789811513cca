import type { ComponentType } from 'react';

export function Items({ of }: { of: ComponentType[] }) {
  return of.map((Item, index) => <Item key={index} />);
}
