export function footer({ page, totalPages }) {
  if (totalPages === 0) return 'No results';
  return `Page ${page} of ${totalPages}`;
}
