-- KEYS: schedule, retry, processes, paused. ARGV: the time, and the prefix of all keys.
-- Returns {queue, due jobs, first due, later jobs, first later, running jobs} for each queue that has
-- any; {host, pid, started, busy, queues} for each process; the paused queues; and 1 if some due
-- jobs were not inspected.
local now, prefix = ARGV[1], ARGV[2]
local MOST_DUE, MOST_LATER, MOST_PROCESSES, PAGE = 1000, 100, 500, 20
local rows, byQueue, bytesLeft = {}, {}, 4194304

local function row(json)
  bytesLeft = bytesLeft - #json
  local queue = decode(json).queue
  if type(queue) ~= 'string' then return {'', 0, '', 0, '', 0} end
  if not byQueue[queue] then
    byQueue[queue] = {queue, 0, '', 0, '', 0}
    rows[#rows + 1] = byQueue[queue]
  end
  return byQueue[queue]
end

local function tally(key, from, count, column)
  for first = from, from + count - 1, PAGE do
    if bytesLeft < 0 and first > from then return end
    local page = call('ZRANGE', key, first, math.min(first + PAGE, from + count) - 1, 'WITHSCORES')
    for i = 1, #page, 2 do
      local own = row(page[i])
      own[column] = own[column] + 1
      if own[column + 1] == '' or tonumber(page[i + 1]) < tonumber(own[column + 1]) then own[column + 1] = page[i + 1] end
    end
  end
end

local unseen = 0
for i = 1, 2 do
  local parts = split(KEYS[i], now)
  tally(KEYS[i], 0, math.min(parts[1], MOST_DUE), 2)
  if parts[1] > MOST_DUE or (parts[1] > 0 and bytesLeft < 0) then unseen = 1 end
  tally(KEYS[i], parts[1], math.min(parts[3], MOST_LATER), 4)
end

local processes = {}
for _, identity in ipairs(call('SRANDMEMBER', KEYS[3], MOST_PROCESSES)) do
  local fields = call('HMGET', prefix .. identity, 'info', 'busy')
  local info, busy = decode(fields[1]), tonumber(fields[2] or 0) or 0
  if type(info.pid) == 'number' then
    local queues = {}
    for _, queue in ipairs(type(info.queues) == 'table' and info.queues or {}) do queues[#queues + 1] = tostring(queue) end
    processes[#processes + 1] = {tostring(info.hostname), info.pid, tostring(info.started_at), busy, queues}
  end
  -- The hash of running jobs was called :workers before 6.4.2.
  for _, name in ipairs(busy > 0 and bytesLeft > 0 and {':work', ':workers'} or {}) do
    for _, work in ipairs(call('HVALS', prefix .. identity .. name)) do
      local own = row(work)
      own[6] = own[6] + 1
    end
  end
end
return {rows, processes, call('SRANDMEMBER', KEYS[4], 10000), unseen}
