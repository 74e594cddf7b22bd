-- ARGV: id, membership, heartbeat, candidate (1 or 0), offered token, heartbeat TTL, lease,
--       exclusive hold (all in ms), host, how long a departure is remembered, then the exclusive workloads that are wanted.
local id, me, candidate = ARGV[1], cjson.decode(ARGV[2]), ARGV[4] == '1'
local live = live_members()

local known = live[id]
if known and known.seat ~= me.seat then return {'ID_TAKEN', id} end
if known and (known.incarnation > me.incarnation
    or (known.incarnation == me.incarnation and known.sequence >= me.sequence)) then
  return {'SUPERSEDED', id}
end

local function conflicts(theirs)
  local shared = false
  for name, store in pairs(me.stores) do
    if theirs[name] and theirs[name] ~= store then return true end
    for _, other in pairs(theirs) do shared = shared or other == store end
  end
  return not shared
end

local ids = {id}
for other, member in pairs(live) do
  if other ~= id then
    if conflicts(member.stores) then return {'OTHER_STORES', other} end
    ids[#ids + 1] = other
  end
end

me.seen, me.expires = now, now + ARGV[6]
local recommendation = redis.call('HGET', plan, id) or ''
for key, value in pairs({[members] = cjson.encode(me), [heartbeats] = ARGV[3], [handed] = recommendation}) do
  redis.call('HSET', key, id, value)
  keep(key, ARGV[6])
end
see(id, ARGV[9], true, ARGV[10])

local seat, incarnation, held, published =
  unpack(redis.call('HMGET', lease, 'seat', 'incarnation', 'token', 'published'))
-- A lease that nobody could publish under, or that would never run out, is free.
if not held or held == '' or not tonumber(published) or redis.call('PTTL', lease) == -1 then
  seat, incarnation = nil, nil
end
local token = ''
if not seat or seat == me.seat then
  if not candidate then
    redis.call('DEL', lease)
  else
    if tonumber(incarnation) ~= me.incarnation then
      redis.call('HSET', lease, 'format', me.format, 'id', id, 'seat', me.seat,
        'incarnation', me.incarnation, 'token', ARGV[5], 'published', -1)
    end
    redis.call('PEXPIRE', lease, ARGV[7])
    token = redis.call('HGET', lease, 'token')
  end
end

local taken, granted = release_exclusive(me.seat), {}
for i = 11, #ARGV do
  if not taken[ARGV[i]] then
    redis.call('HSET', exclusive, ARGV[i],
      cjson.encode({format = me.format, seat = me.seat, expires = now + ARGV[8]}))
    keep(exclusive, ARGV[8])
    granted[#granted + 1] = ARGV[i]
  end
end

local since, week = string.format('%d', tonumber(redis.call('GET', founded) or now) or now), 7 * 24 * 3600
redis.call('SET', founded, since, 'EX', week)

return {'ADMITTED', now, ids, redis.call('HGET', lease, 'id') or '', token, recommendation, granted, tonumber(since)}
