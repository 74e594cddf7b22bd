-- Returns {heartbeat, time seen, recommendation handed out} for each member, the plan's fields,
-- and {id, host, time seen, lost (1 or 0)} for each manager that has lately gone.
local roster, gone, live = {}, {}, live_members()
for id, member in pairs(live) do
  roster[#roster + 1] = {redis.call('HGET', heartbeats, id) or '', member.seen, redis.call('HGET', handed, id) or ''}
end
local shape = {host = 'string', seen = 'number', lost = 'boolean', expires = 'number'}
for id, last in pairs(unexpired(seen, shape, function(id) redis.call('HDEL', seen, id) end)) do
  if not live[id] then gone[#gone + 1] = {id, last.host, last.seen, last.lost and 1 or 0} end
end
return {roster, redis.call('HGETALL', plan), gone}
