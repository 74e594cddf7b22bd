-- KEYS from the tenth on: where each checkpoint goes.
-- ARGV: token, sequence, summary, the TTLs of summary, plan and checkpoints (in ms),
--       the checkpoints, then each manager's id and recommendation.
local token, published = unpack(redis.call('HMGET', lease, 'token', 'published'))
if token ~= ARGV[1] or (tonumber(published) or math.huge) >= tonumber(ARGV[2]) then return {0} end
redis.call('HSET', lease, 'published', ARGV[2])
redis.call('SET', summary, ARGV[3], 'PX', ARGV[4])

local argument = 7
for i = 10, #KEYS do
  redis.call('SET', KEYS[i], ARGV[argument], 'PX', ARGV[6])
  argument = argument + 1
end
if argument < #ARGV then
  redis.call('DEL', plan)
  for i = argument, #ARGV, 2 do redis.call('HSET', plan, ARGV[i], ARGV[i + 1]) end
  redis.call('PEXPIRE', plan, ARGV[5])
end
return {1}
