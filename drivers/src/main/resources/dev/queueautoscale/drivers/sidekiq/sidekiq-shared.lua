-- KEYS: paused, stat:failed, queues, and then those that gems keep their periodic jobs in.
-- Returns the paused queues, the failures of all queues, 1 if there are periodic jobs, and some queues.
local periodic = 0
for i = 4, #KEYS do
  local kind = call('TYPE', KEYS[i]).ok
  if kind == 'set' or kind == 'hash' then periodic = 1 end
end
local queues = redis.pcall('SRANDMEMBER', KEYS[3], 20)
return {call('SRANDMEMBER', KEYS[1], 10000), tonumber(call('GET', KEYS[2]) or '') or 0, periodic, queues.err and {} or queues}
