-- keys: wait, paused, prioritized, delayed, active, meta, failed, events.
-- arguments: the highest score that is due, what comes before a job's id in its key, what is known
--            of the list, and the id of the last event read ('' at first).
local MOST_PRIORITIES, MOST_ACTIVE, FEWEST_EVENTS_KEPT = 20, 1000, 1000

local function attempts(job)
  local counts = call('HMGET', job, 'atm', 'attemptsMade')
  return math.max(tonumber(counts[1] or '') or 0, tonumber(counts[2] or '') or 0)
end

-- Returns the id of the last event, the jobs completed (-1 if some were missed), and the attempts failed.
local function outcomes(key, base, from, kept)
  if from == '' then return {entry_after(key) or '0-0', -1, 0} end
  local completed, failed, reached, first = 0, 0, from, nil
  repeat
    local id, fields = entry_after(key, reached)
    if not id then return {reached, (reached == '0-0' or kept < FEWEST_EVENTS_KEPT) and -1 or completed, failed} end
    local again = fields.event == 'delayed' or (fields.event == 'waiting' and (fields.prev == 'active' or fields.prev == 'failed'))
    if fields.event == 'completed' then
      completed = completed + 1
    elseif fields.event == 'failed' or (again and attempts(base .. (fields.jobId or '')) > 0) then
      failed = failed + 1
    end
    reached, first = id, first or id
  until not spare()
  -- The rest are taken to be like those that were read.
  local last = entry_after(key)
  local function span(id) return string.match(id, '%d+') - string.match(first, '%d+') + 1 end
  return {last, -1, failed * math.min(span(last) / span(reached), 100)}
end

local function read_jobs(keys, arguments, meta)
  local base = arguments[2]
  local function marker(id) return id and string.sub(id, 1, 2) == '0:' end
  -- When a job fell due, in ms, or 0 if it does not say: a retry keeps the stamp of its creation.
  local function due(id)
    if not id or marker(id) then return 0 end
    local job = call('HMGET', base .. id, 'timestamp', 'opts', 'ats')
    if attempts(base .. id) > 0 or (tonumber(job[3] or '') or 0) > 0 then return 0 end
    -- A parent falls due when its children are done, which no stamp tells.
    if call('EXISTS', base .. id .. ':processed') == 1 then return 0 end
    return (tonumber(job[1] or 0) or 0) + (tonumber(decode(job[2]).delay) or 0)
  end
  -- Up to version 5, pausing renames the list.
  local renamed = call('LLEN', keys[2])
  local key = renamed > 0 and call('LLEN', keys[1]) == 0 and keys[2] or keys[1]
  local list, head, tail = follow(key, -1, arguments[3]), call('LINDEX', key, -1), call('LINDEX', key, 0)
  local more = (key == keys[1] and renamed or 0) - ((marker(head) or marker(tail)) and 1 or 0)
  -- The oldest prioritized job is the first of some priority.
  local firsts, from = {}, 0
  for i = 1, MOST_PRIORITIES do
    local first = call('ZRANGEBYSCORE', keys[3], string.format('%.0f', from), '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
    if #first == 0 then break end
    firsts[i] = {first[1], due(first[1])}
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
  return {list, {more, due(head), due(tail)}, {call('ZCARD', keys[3]), firsts},
    split(keys[4], arguments[1]), {active - abandoned, abandoned, limited and 1 or 0}}
end

local function read_queue(keys, arguments)
  local meta = call('HMGET', keys[6], 'paused', 'concurrency', 'max', 'opts.maxLenEvents')
  local jobs = call('EXISTS', unpack(keys, 1, 5)) > 0 and read_jobs(keys, arguments, meta) or {}
  local kept = tonumber(meta[4] or '') or FEWEST_EVENTS_KEPT
  return {meta[1] and 1 or 0, call('ZCARD', keys[7]), outcomes(keys[8], arguments[2], arguments[4], kept), jobs}
end
