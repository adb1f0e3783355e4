const MAX_MS = 5000;

function backoff(attempt, baseMs) {
  return Math.min(MAX_MS, baseMs * 2 ** (attempt - 1));
}

function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

module.exports = { backoff, sleep };
