// Cells are numbers and short codes, so nothing needs quoting.
export function toCsv(rows, { header = true } = {}) {
  if (rows.length === 0) return "";
  const columns = Object.keys(rows[0]);
  const lines = rows.map((row) => columns.map((column) => row[column]).join(","));
  if (header) lines.unshift(columns.join(","));
  return lines.join("\n");
}
