const { backoff, sleep } = require('./backoff');

async function retry(action, { attempts = 3, baseMs = 100 } = {}) {
  let lastError;
  for (let attempt = 1; attempt <= attempts; attempt++) {
    try {
      return await action(attempt);
    } catch (error) {
      lastError = error;
      if (attempt < attempts) await sleep(backoff(attempt, baseMs));
    }
  }
  throw lastError;
}

module.exports = { retry };
