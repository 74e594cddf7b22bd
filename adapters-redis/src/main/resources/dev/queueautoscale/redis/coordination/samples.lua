-- KEYS: one stream per workload.
-- ARGV: the greatest age in ms, the entries to keep, then for each key the id to read from and the
--       record to add ('' for none).
-- Returns the new entries of each stream.
local oldest = redis.call('TIME')[1] * 1000 - ARGV[1]
local found = {}
for i, key in ipairs(KEYS) do
  local from, record = ARGV[2 * i + 1], ARGV[2 * i + 2]
  drop_unless('stream', key)
  if record ~= '' then
    redis.call('XADD', key, 'MAXLEN', ARGV[2], '*', 'record', record)
    redis.call('PEXPIRE', key, ARGV[1])
  end
  if tonumber(string.match(from, '%d+')) < oldest then from = string.format('%d', oldest) end
  found[i] = redis.call('XRANGE', key, from, '+')
end
return found
