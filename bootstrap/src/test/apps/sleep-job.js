// The job of the pg-boss and Graphile Worker apps.
const { appendFileSync, existsSync } = require('fs');
const { setTimeout: sleep } = require('timers/promises');

module.exports = async (id, { seconds, enqueued }) => {
  const log = process.env.JOB_LOG;
  const started = Date.now() / 1000;
  if (log) appendFileSync(`${log}.started`, `${process.env.AUTOSCALE_WORKER_ID}\n`);
  const end = Date.now() + Math.abs(seconds) * 1000;
  while (Date.now() < end && !existsSync(`${log}.finish`)) await sleep(Math.min(100, end - Date.now()));
  while (existsSync(`${log}.hold`)) await sleep(100);
  if (seconds < 0) throw new Error('asked to fail');
  const times = [enqueued, started, Date.now() / 1000].map((time) => time.toFixed(3));
  if (log) appendFileSync(log, `${id} ${times.join(' ')}\n`);
};
