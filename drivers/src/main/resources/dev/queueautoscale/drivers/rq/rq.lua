-- keys: the list, scheduled, wip, workers, failed, the scheduler's lock.
-- arguments: the time, the prefix of all keys, and the list's markers.
local function read_queue(keys, arguments)
  local failed = call('ZCARD', keys[5])
  if call('EXISTS', keys[1], keys[2], keys[3], keys[4]) == 0 then return {failed} end
  local now, prefix = arguments[1], arguments[2]
  local list = follow(keys[1], 0, arguments[3], arguments[4])
  local function enqueued(id) return id and call('HGET', prefix .. 'job:' .. id, 'enqueued_at') or '' end

  local workers = {}
  for _, key in ipairs(call('SRANDMEMBER', keys[4], 500)) do
    local worker = call('HMGET', key, 'hostname', 'pid', 'birth', 'state', 'death')
    if tonumber(worker[2] or '') and not worker[5] then
      workers[#workers + 1] = {worker[1] or '', tonumber(worker[2]), worker[3] or '', worker[4] or ''}
    end
  end

  -- The lock holds a worker's pid, or from 2.10 the name of a scheduler that has a hash of its own.
  local lock = call('GET', keys[6])
  local named = lock and call('HMGET', prefix .. 'scheduler:' .. lock, 'hostname', 'pid') or {}
  return {failed, list, split(keys[2], now), split(keys[3], now), workers,
    {enqueued(list[5]), enqueued(list[4])}, {lock or '', named[1] or '', tonumber(named[2] or '') or 0}}
end
