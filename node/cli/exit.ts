/** The command's exit codes. A signal gives 128 and its number. */
export const EXIT = {
  done: 0,
  /** All worked as it should, and the job was not done: tests still fail, the model got stuck, a rollback met a conflict. */
  unfinished: 1,
  usage: 2,
  /** The model's backend, the disk or git failed. */
  failed: 3,
  interrupted: 130,
} as const;
