export function pageCount(total, perPage) {
  return Math.floor(total / perPage);
}

// Pages are numbered from 1.
export function paginate(items, page, perPage = 10) {
  const start = (page - 1) * perPage;
  return {
    items: items.slice(start, start + perPage),
    page,
    pages: pageCount(items.length, perPage),
  };
}
