// What the page and a program in the sandbox say to each other. A program serves one job, and is then thrown away.

export type FileSet = Map<string, Uint8Array>;

export interface Job {
  files: FileSet;
  args: string[];
}

export interface Ending {
  exitCode: number;
  /** As a `TestOutput` has it. */
  report: string;
}

/** The default export of a program. It gets ready with its `assets`, and gives the function that runs a job. */
export type Program = (assets: FileSet, print: (text: string) => void) => Promise<(job: Job) => Promise<Ending>>;

/** `problem` means that the tests could not be started. */
export type Report = { text: string } | Ending | { problem: string };
