/** The only two IPC channels. Every call of the Host travels on the first. */
export const HOST_CHANNEL = 'host';
export const DROP_CHANNEL = 'dropped-file';
