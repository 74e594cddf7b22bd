abort "set REDIS_URL" if ENV["REDIS_URL"].to_s.empty?
require "sidekiq"

# Sidekiq 6.4 makes calls that the redis 4.8 gem warns about on every job.
Redis.silence_deprecations = true if defined?(Redis) && Redis.respond_to?(:silence_deprecations=)
Redis.sadd_returns_boolean = false if defined?(Redis) && Redis.respond_to?(:sadd_returns_boolean=)

class SleepJob
  include Sidekiq::Job

  def perform(seconds, enqueued)
    started = Time.now.to_f
    File.write("#{ENV["JOB_LOG"]}.started", "#{ENV["AUTOSCALE_WORKER_ID"]}\n", mode: "a") if ENV["JOB_LOG"]
    sleep seconds.abs
    sleep 0.1 while File.exist?("#{ENV["JOB_LOG"]}.hold")
    raise "asked to fail" if seconds < 0
    return if ENV["JOB_LOG"].to_s.empty?
    File.write(ENV["JOB_LOG"], format("%s %.3f %.3f %.3f\n", jid, enqueued, started, Time.now.to_f), mode: "a")
  end
end
