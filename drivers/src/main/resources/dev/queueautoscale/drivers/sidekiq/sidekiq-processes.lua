-- KEYS: processes. ARGV: the prefix of all keys, into how many parts they are split, and which this is.
-- Returns how many there are, and for each of this part
-- {host, pid, started, busy, queues, the queues of the running jobs that were inspected, 1 if quiet,
-- when the oldest of those began}.
local MOST_PROCESSES = 2000
local prefix, processes, busy = ARGV[1], {}, {}
local identities = call('SRANDMEMBER', KEYS[1], MOST_PROCESSES)
spent = spent + 200 * #identities
for i = ARGV[3] + 1, #identities, tonumber(ARGV[2]) do
  if not spare() then break end
  local fields = call('HMGET', prefix .. identities[i], 'info', 'busy', 'quiet')
  local info = decode(fields[1])
  if type(info.pid) == 'number' then
    local queues = {}
    for _, queue in ipairs(type(info.queues) == 'table' and info.queues or {}) do queues[#queues + 1] = tostring(queue) end
    local process = {tostring(info.hostname), info.pid, tostring(info.started_at), tonumber(fields[2] or 0) or 0, queues, {}, fields[3] == 'true' and 1 or 0, 0}
    processes[#processes + 1] = process
    if process[4] > 0 then busy[identities[i]] = process end
  end
end
for identity, process in pairs(busy) do
  -- The hash of running jobs was called :workers before 6.4.2.
  for _, name in ipairs(spare() and {':work', ':workers'} or {}) do
    for _, thread in ipairs(call('HKEYS', prefix .. identity .. name)) do
      if not spare() then break end
      local work = ends(paid(call('HGET', prefix .. identity .. name, thread)))
      table.insert(process[6], field(work, 'queue'))
      local began = tonumber(field(work, 'run_at')) or 0
      if process[8] == 0 or began < process[8] then process[8] = began end
    end
  end
end
return {#identities, processes}
