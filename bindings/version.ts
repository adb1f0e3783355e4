/** As package.json has it, which a page cannot import. */
export const VERSION = "0.1.0";
