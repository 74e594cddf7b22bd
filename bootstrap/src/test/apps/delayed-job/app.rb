# Delayed Job on Active Record, without Rails.
require 'securerandom'
require 'active_record'
require 'delayed_job_active_record'

ActiveRecord::Base.establish_connection(ENV.fetch('DB_URL'))

SleepJob = Struct.new(:id, :seconds, :enqueued) do
  def perform
    started = Time.now.to_f
    log = ENV['JOB_LOG']
    File.write("#{log}.started", "#{ENV['AUTOSCALE_WORKER_ID']}\n", mode: 'a') if log
    sleep 0.05 until Time.now.to_f >= started + seconds.abs || File.exist?("#{log}.finish")
    sleep 0.1 while File.exist?("#{log}.hold")
    raise 'asked to fail' if seconds.negative?

    File.write(log, format("%s %.3f %.3f %.3f\n", id, enqueued, started, Time.now.to_f), mode: 'a') if log
  end
end
