-- keys: wait, paused, prioritized, delayed, active, meta, failed.
-- arguments: the highest score that is due, what comes before a job's id in its key, and the markers.
local MOST_PRIORITIES, MOST_ACTIVE = 20, 1000

local function read_queue(keys, arguments)
  local meta, failed = call('HMGET', keys[6], 'paused', 'concurrency', 'max'), call('ZCARD', keys[7])
  local paused, base = meta[1] and 1 or 0, arguments[2]
  if call('EXISTS', unpack(keys, 1, 5)) == 0 then return {paused, failed} end

  local function marker(id) return id and string.sub(id, 1, 2) == '0:' end
  -- When a job fell due, in ms, or 0 if it does not say: a retry keeps the stamp of its creation.
  local function due(id)
    if not id or marker(id) then return 0 end
    local job = call('HMGET', base .. id, 'timestamp', 'opts', 'atm', 'attemptsMade', 'ats')
    if (tonumber(job[3] or job[4] or job[5] or 0) or 0) > 0 then return 0 end
    local options = decode(job[2])
    -- A parent falls due when its children are done, which no stamp tells.
    if call('EXISTS', base .. id .. ':processed') == 1 then return 0 end
    return (tonumber(job[1] or 0) or 0) + (tonumber(options.delay) or 0)
  end

  -- Up to version 5, pausing renames the list.
  local renamed = call('LLEN', keys[2])
  local key = renamed > 0 and call('LLEN', keys[1]) == 0 and keys[2] or keys[1]
  local list = follow(key, -1, arguments[3], arguments[4])
  local more = (key == keys[1] and renamed or 0) - ((marker(list[5]) or marker(list[4])) and 1 or 0)

  -- The oldest prioritized job is the first of some priority.
  local stamps, from = {}, 0
  for _ = 1, MOST_PRIORITIES do
    local first = call('ZRANGEBYSCORE', keys[3], string.format('%.0f', from), '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
    if #first == 0 then break end
    stamps[#stamps + 1] = due(first[1])
    from = (math.floor(first[2] / 2 ^ 32) + 1) * 2 ^ 32
  end

  local active, abandoned = call('LLEN', keys[5]), 0
  for _, id in ipairs(call('LRANGE', keys[5], -MOST_ACTIVE, -1)) do
    if marker(id) then
      active = active - 1
    elseif call('EXISTS', base .. id .. ':lock') == 0 then
      abandoned = abandoned + 1
    end
  end
  local limited = (tonumber(meta[2] or '') and active >= tonumber(meta[2]))
    or (tonumber(meta[3] or '') and (tonumber(call('GET', base .. 'limiter') or 0) or 0) >= tonumber(meta[3]))
  return {paused, failed, list, {more, due(list[5]), due(list[4])}, {call('ZCARD', keys[3]), stamps},
    split(keys[4], arguments[1]), {active - abandoned, abandoned, limited and 1 or 0}}
end
