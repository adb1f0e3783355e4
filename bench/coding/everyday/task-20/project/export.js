const formats = require('./formats');

function exportRows(format, columns, rows) {
  const render = formats[format];
  if (!render) throw new Error(`unknown format: ${format}`);
  return render(columns, rows);
}

module.exports = { exportRows };
