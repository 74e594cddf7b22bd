const run = require('../../sleep-job');

module.exports = (payload, helpers) => run(helpers.job.id, payload);
