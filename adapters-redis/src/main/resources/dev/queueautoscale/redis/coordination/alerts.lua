-- KEYS: the set of open troubles, and a sorted set of when each may be raised again.
-- ARGV: 'open', 'raise' or 'clear'; the cooldown in ms; the troubles.
-- Returns the troubles that are open, were raised or were cleared.
local open, quiet, cooldown, week = KEYS[1], KEYS[2], tonumber(ARGV[2]), 7 * 24 * 3600 * 1000
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
drop_unless('set', open)
drop_unless('zset', quiet)
redis.call('ZREMRANGEBYSCORE', quiet, '-inf', now)
local changed = ARGV[1] == 'open' and redis.call('SMEMBERS', open) or {}
for i = 3, #ARGV do
  if ARGV[1] == 'clear' then
    if redis.call('SREM', open, ARGV[i]) == 1 then changed[#changed + 1] = ARGV[i] end
  elseif not redis.call('ZSCORE', quiet, ARGV[i]) and redis.call('SADD', open, ARGV[i]) == 1 then
    redis.call('ZADD', quiet, now + cooldown, ARGV[i])
    changed[#changed + 1] = ARGV[i]
  end
end
redis.call('PEXPIRE', open, week)
redis.call('PEXPIRE', quiet, week)
return changed
