-- ARGV: the value expected ('' for none) and its replacement, or nothing to only look.
-- Returns whether it was replaced, the value found, and the time in ms.
local found, time = record_at(KEYS[1]), redis.call('TIME')
local swap = found == ARGV[1]
if swap then
  -- Deleting first gets the write past a Redis that is out of memory.
  redis.call('DEL', KEYS[1])
  redis.call('SET', KEYS[1], ARGV[2])
end
return {swap and 1 or 0, found, time[1] * 1000 + math.floor(time[2] / 1000)}
