export const BASE_DELAY_MS = 250;
export const MAX_DELAY_MS = 4000;
