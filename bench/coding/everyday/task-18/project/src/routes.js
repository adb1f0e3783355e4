const NOT_FOUND = { status: 404, body: { error: 'not found' } };

function handle(store, { method, path, body }) {
  if (path === '/plants') {
    if (method === 'GET') return { status: 200, body: store.list() };
    if (method === 'POST') return { status: 201, body: store.add(body.species) };
  }

  const match = /^\/plants\/(\d+)$/.exec(path);
  if (match && method === 'GET') {
    const plant = store.get(Number(match[1]));
    return plant ? { status: 200, body: plant } : NOT_FOUND;
  }

  return NOT_FOUND;
}

module.exports = { handle };
