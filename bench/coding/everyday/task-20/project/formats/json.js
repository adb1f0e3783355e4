module.exports = function json(columns, rows) {
  return JSON.stringify(rows, columns);
};
