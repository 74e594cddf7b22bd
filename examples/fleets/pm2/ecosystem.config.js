module.exports = {
  apps: [
    {
      name: "emails",
      script: "../../redis-list/worker",
      interpreter: "sh",
      args: ["emails"],
      env: { REDIS_URL: process.env.REDIS_URL || "redis://localhost:6379" },
      merge_logs: true,
      // By default pm2 signals the job's own processes too, and kills them all 1.6 s later.
      treekill: false,
      kill_timeout: 600000,
    },
  ],
};
