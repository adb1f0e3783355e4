export function runJobs(jobs, logger) {
  for (const job of jobs) {
    logger.debug(`starting ${job.name}`);
    try {
      job.run();
      logger.info(`finished ${job.name}`);
    } catch (error) {
      logger.error(`${job.name}: ${error.message}`);
    }
  }
}
