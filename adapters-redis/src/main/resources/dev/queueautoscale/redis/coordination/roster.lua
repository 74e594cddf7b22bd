-- Returns {heartbeat, time seen, recommendation handed out} for each member, and the plan's fields.
local roster = {}
for id, member in pairs(live_members()) do
  roster[#roster + 1] = {redis.call('HGET', heartbeats, id) or '', member.seen, redis.call('HGET', handed, id) or ''}
end
return {roster, redis.call('HGETALL', plan)}
