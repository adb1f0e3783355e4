export const FIX = "Fix the failing test";

/** Tasks in one project, from an object that has each under its id. */
export const tasks = (project, byId) => Object.entries(byId).map(([id, task]) => ({ id, project, ...task }));
