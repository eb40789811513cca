export { CaseList, CaseRow, describeExpected, type Verdict } from './CaseList.tsx';
