export const ExitStatus = { fine: 0, faultsFound: 1, badInput: 2 } as const;
