local function read_queue(keys, arguments)
  return (follow(keys[1], -1, arguments[1], function(job) return {field(job, 'enqueued_at')} end))
end
