module.exports = {
  csv: require('./csv'),
  json: require('./json'),
};
