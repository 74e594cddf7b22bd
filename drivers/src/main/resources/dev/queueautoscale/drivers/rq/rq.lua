-- keys: the list, scheduled, wip, workers, failed, the scheduler's lock, the intermediate list.
-- arguments: the time, the prefix of all keys, and what is known of the list.
local function read_queue(keys, arguments)
  local failed = call('ZCARD', keys[5])
  if call('EXISTS', keys[1], keys[2], keys[3], keys[4], keys[7]) == 0 then return {failed} end
  local now, prefix = arguments[1], arguments[2]
  local function enqueued(index)
    local id = call('LINDEX', keys[1], index)
    return id and call('HGET', prefix .. 'job:' .. id, 'enqueued_at') or ''
  end
  local list, workers = follow(keys[1], 0, arguments[3]), {}
  for _, key in ipairs(call('SRANDMEMBER', keys[4], 500)) do
    spent = spent + LOOK
    local worker = call('HMGET', key, 'hostname', 'pid', 'birth', 'state', 'death', 'queues', 'successful_job_count', 'failed_job_count')
    if tonumber(worker[2] or '') and not worker[5] then
      workers[#workers + 1] = {worker[1] or '', tonumber(worker[2]), worker[3] or '', worker[4] or '',
        worker[6] or '', tonumber(worker[7] or '') or 0, tonumber(worker[8] or '') or 0}
    end
  end
  -- The lock holds a worker's pid, or from 2.10 the name of a scheduler that has a hash of its own.
  local lock = call('GET', keys[6])
  local named = lock and call('HMGET', prefix .. 'scheduler:' .. lock, 'hostname', 'pid') or {}
  return {failed, list, split(keys[2], now), split(keys[3], now), workers,
    {enqueued(0), enqueued(-1)}, {lock or '', named[1] or '', tonumber(named[2] or '') or 0}, call('LLEN', keys[7])}
end
