import { buildQuery } from './query.js';

export function link(path, params = {}) {
  const query = buildQuery(params);
  return query ? `${path}?${query}` : path;
}
